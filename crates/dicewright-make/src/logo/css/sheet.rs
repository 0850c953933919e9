//! A file's style rules, and the declarations that they and its attributes give an element.

use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, Delimiter, Parser, ParserState, QualifiedRuleParser,
    RuleBodyItemParser, RuleBodyParser, StyleSheetParser,
};
use itertools::Itertools;
use usvg::roxmltree::{Document, Node};

use super::selector::{Matcher, Scope, Selectors};
use super::{Parsed, condition, not_understood, properties, rest};
use crate::Error;
use crate::logo::budget::Budget;
use crate::logo::refusal::unsupported;

/// At-rules that change no shape by themselves.
const HARMLESS_AT_RULES: [&str; 6] =
    ["charset", "font-face", "keyframes", "-webkit-keyframes", "namespace", "page"];

#[derive(Clone)]
pub(super) struct Declaration {
    pub(super) name: String,
    pub(super) value: String,
    pub(super) is_attribute: bool,
    is_important: bool,
}

struct Rule {
    selectors: Selectors,
    declarations: Vec<Declaration>,
    /// A condition round it that cannot be judged.
    doubt: Option<String>,
}

pub(in crate::logo) struct Sheet {
    rules: Vec<Rule>,
    scope: Scope,
}

impl Sheet {
    pub(in crate::logo) fn of(document: &Document) -> Result<Self, Error> {
        let mut reader = Reader::default();
        for node in document.descendants() {
            if node.pi().is_some_and(|instruction| instruction.target == "xml-stylesheet") {
                return Err(unsupported("<?xml-stylesheet?>"));
            }
            let kind = node.attribute("type").filter(|kind| !kind.is_empty()).unwrap_or("text/css");
            if node.tag_name().name() == "style" && kind.eq_ignore_ascii_case("text/css") {
                let text = node.children().filter(Node::is_text).filter_map(|n| n.text()).join("");
                let media = node.attribute("media").unwrap_or_default();
                reader.rules_if(condition::media(media), media, &mut Parser::new(&text));
            }
        }
        reader.finish().map(|reader| Self { rules: reader.rules, scope: Scope::of(document) })
    }

    /// Whether an HTML element may have a background, a border or the like.
    pub(in crate::logo) fn may_paint_box<'a>(
        &'a self,
        node: Node<'a, 'a>,
        budget: &mut Budget,
    ) -> bool {
        let paints = |one: &Declaration| {
            let stems = ["background", "border", "box-shadow", "outline"];
            stems.iter().any(|stem| one.name.starts_with(stem))
                && !matches!(&*one.value, "none" | "transparent" | "0")
        };
        let all = self.declarations(node, node.document().root_element(), budget);
        all.map_or(true, |all| all.iter().any(paints))
    }

    /// The declarations for an element, weakest first. `top` is the root, or what a `<use>` copies.
    pub(super) fn declarations<'a>(
        &'a self,
        node: Node<'a, 'a>,
        top: Node<'a, 'a>,
        budget: &mut Budget,
    ) -> Result<Vec<Declaration>, Error> {
        let attributes = node.attributes().filter(|attribute| {
            attribute.namespace().is_none() && properties::is_attribute(node, attribute.name())
        });
        let mut all = attributes
            .map(|attribute| Declaration {
                name: attribute.name().into(),
                value: attribute.value().trim().into(),
                is_attribute: true,
                is_important: false,
            })
            .collect_vec();
        let (mut matcher, mut matching) = (Matcher::new(node, top, &self.scope), Vec::new());
        for rule in &self.rules {
            matching.extend(matcher.specificity(&rule.selectors).map(|weight| (weight, rule)));
        }
        if self.scope.is_spent() {
            return Err(Error::Limit(
                "the logo has too many style rules for its elements; export it with attributes in place of CSS".into(),
            ));
        }
        matching.sort_by_key(|&(specificity, _)| specificity);
        for (_, rule) in matching {
            let matters = rule.declarations.iter().any(|one| !properties::is_harmless(&one.name));
            if let Some(doubt) = rule.doubt.as_ref().filter(|_| matters) {
                return Err(unsupported(doubt));
            }
            all.extend_from_slice(&rule.declarations);
        }
        let mut reader = Reader::default();
        all.extend(reader.declarations(&mut Parser::new(node.attribute("style").unwrap_or(""))));
        reader.finish()?;
        budget.spend(all.iter().map(|one| one.name.len() + one.value.len()).sum())?;
        // Some editors write these for an unset value, and a browser passes over them.
        all.retain(|one| {
            one.name.starts_with("--") || !matches!(&*one.value, "" | "null" | "undefined")
        });
        all.sort_by_key(|one| one.is_important);
        Ok(all)
    }
}

/// Gathers rules as `cssparser` finds them. Bad syntax is passed over, as in a browser.
#[derive(Default)]
struct Reader {
    rules: Vec<Rule>,
    /// Those of the block that is being read.
    declarations: Vec<Declaration>,
    is_in_block: bool,
    doubt: Option<String>,
    refused: Option<String>,
}

impl Reader {
    fn rules_if(&mut self, holds: Option<bool>, condition: &str, input: &mut Parser) {
        if holds == Some(false) {
            rest(input);
            return;
        }
        let outer = self.doubt.clone();
        if holds.is_none() {
            self.doubt = Some(condition.into());
        }
        StyleSheetParser::new(input, self).for_each(drop);
        self.doubt = outer;
    }

    fn declarations(&mut self, input: &mut Parser) -> Vec<Declaration> {
        self.is_in_block = true;
        RuleBodyParser::new(input, self).for_each(drop);
        self.is_in_block = false;
        std::mem::take(&mut self.declarations)
    }

    fn refuse<T>(&mut self, what: &str) -> Parsed<T> {
        self.refused.get_or_insert_with(|| what.into());
        not_understood()
    }

    fn finish(self) -> Result<Self, Error> {
        self.refused.as_deref().map(unsupported).map_or(Ok(self), Err)
    }
}

impl<'i> DeclarationParser<'i> for Reader {
    type Declaration = ();
    type Error = ();

    fn parse_value(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
        _: &ParserState,
    ) -> Parsed<()> {
        let value = input.parse_until_before(Delimiter::Bang, |input| Parsed::Ok(rest(input)))?;
        let is_important = input.try_parse(cssparser::parse_important).is_ok();
        input.expect_exhausted()?;
        let name =
            if name.starts_with("--") { name.to_string() } else { name.to_ascii_lowercase() };
        self.declarations.extend(properties::longhands(&name).into_iter().map(|name| {
            Declaration {
                name: name.into(),
                value: value.into(),
                is_attribute: false,
                is_important,
            }
        }));
        Ok(())
    }
}

impl<'i> QualifiedRuleParser<'i> for Reader {
    type Prelude = &'i str;
    type QualifiedRule = ();
    type Error = ();

    fn parse_prelude(&mut self, input: &mut Parser<'i>) -> Parsed<&'i str> {
        Ok(rest(input))
    }

    fn parse_block(&mut self, text: &str, _: &ParserState, input: &mut Parser<'i>) -> Parsed<()> {
        if self.is_in_block {
            return self.refuse(&format!("nested rule {text}"));
        }
        let Some(selectors) = Selectors::parse(text) else {
            return self.refuse(&format!("selector {text}"));
        };
        let declarations = self.declarations(input);
        self.rules.push(Rule { selectors, declarations, doubt: self.doubt.clone() });
        Ok(())
    }
}

impl<'i> AtRuleParser<'i> for Reader {
    /// Whether its rules apply, and its text.
    type Prelude = (Option<bool>, String);
    type AtRule = ();
    type Error = ();

    fn parse_prelude(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
    ) -> Parsed<Self::Prelude> {
        let (name, text) = (name.to_ascii_lowercase(), rest(input));
        let holds = match &*name {
            "media" if !self.is_in_block => condition::media(text),
            "supports" if !self.is_in_block => condition::supports(text),
            name if HARMLESS_AT_RULES.contains(&name) => Some(false),
            _ => return self.refuse(&format!("@{name}")),
        };
        Ok((holds, format!("@{name} {text}")))
    }

    fn parse_block(
        &mut self,
        (holds, text): Self::Prelude,
        _: &ParserState,
        input: &mut Parser<'i>,
    ) -> Parsed<()> {
        self.rules_if(holds, &text, input);
        Ok(())
    }
}

impl RuleBodyItemParser<'_, (), ()> for Reader {
    fn parse_declarations(&self) -> bool {
        true
    }

    fn parse_qualified(&self) -> bool {
        true
    }
}
