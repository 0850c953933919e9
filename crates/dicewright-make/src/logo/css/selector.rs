//! Selectors, matched against XML elements by the `selectors` crate.

use std::cell::Cell;
use std::fmt;

use cssparser::{ParseError, ToCss};
use precomputed_hash::PrecomputedHash;
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::bloom::BloomFilter;
use selectors::context::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode,
    SelectorCaches,
};
use selectors::matching::{ElementSelectorFlags, matches_selector};
use selectors::parser::{NonTSPseudoClass, ParseRelative, PseudoElement, SelectorParseErrorKind};
use selectors::{OpaqueElement, SelectorImpl, SelectorList};
use usvg::roxmltree::{Document, Node};

/// States that no element of a still picture is in.
const STATES: [&str; 7] =
    ["active", "focus", "focus-visible", "focus-within", "hover", "target", "visited"];

/// A list of selectors.
pub(super) struct Selectors(SelectorList<Svg>);

impl Selectors {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let list = cssparser::Parser::new(text)
            .parse_entirely(|input| SelectorList::parse(&Svg, input, ParseRelative::No));
        list.ok().map(Self)
    }
}

/// The steps that all matching may take. One selector can look at every element.
const MOST_STEPS: usize = 10_000_000;

/// What all matching in one document shares.
#[derive(Debug)]
pub(super) struct Scope {
    /// A byte for each node, since the matcher tells elements apart by an address.
    identities: Vec<u8>,
    steps_left: Cell<usize>,
}

impl Scope {
    pub(super) fn of(document: &Document) -> Self {
        Self { identities: vec![0; document.descendants().count()], steps_left: MOST_STEPS.into() }
    }

    /// Once this holds, no further selector is tried.
    pub(super) fn is_spent(&self) -> bool {
        self.steps_left.get() == 0
    }

    fn spend(&self, steps: usize) {
        self.steps_left.update(|left| left.saturating_sub(steps));
    }
}

/// Matches selectors against one element.
pub(super) struct Matcher<'a> {
    element: Element<'a>,
    caches: SelectorCaches,
}

impl<'a> Matcher<'a> {
    /// Selectors see nothing above or beside `top`, which is the root or what a `<use>` copies.
    pub(super) fn new(node: Node<'a, 'a>, top: Node<'a, 'a>, scope: &'a Scope) -> Self {
        Self { element: Element { node, top, scope }, caches: SelectorCaches::default() }
    }

    /// The greatest specificity among those that match.
    pub(super) fn specificity(&mut self, selectors: &Selectors) -> Option<u32> {
        let mut context = MatchingContext::new(
            MatchingMode::Normal,
            None,
            &mut self.caches,
            QuirksMode::NoQuirks,
            NeedsSelectorFlags::No,
            MatchingForInvalidation::No,
        );
        let scope = self.element.scope;
        let all = selectors.0.slice().iter().take_while(|_| !scope.is_spent());
        let all = all.inspect(|one| scope.spend(one.len()));
        let matching = all.filter(|one| matches_selector(one, 0, None, self.element, &mut context));
        matching.map(|one| one.specificity()).max()
    }
}

#[derive(Clone, Debug)]
struct Svg;

impl SelectorImpl for Svg {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Name;
    type Identifier = Name;
    type LocalName = Name;
    type NamespaceUrl = Name;
    type NamespacePrefix = Name;
    type BorrowedNamespaceUrl = Name;
    type BorrowedLocalName = Name;
    type NonTSPseudoClass = Name;
    type PseudoElement = Name;
}

impl selectors::Parser<'_> for Svg {
    type Impl = Self;
    type Error = SelectorParseErrorKind;

    fn parse_nth_child_of(&self) -> bool {
        true
    }

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    fn allow_forgiving_selectors(&self) -> bool {
        false
    }

    fn parse_non_ts_pseudo_class(&self, name: &str) -> Result<Name, ParseError<Self::Error>> {
        let unknown =
            || ParseError::custom(SelectorParseErrorKind::UnsupportedPseudoClassOrElement);
        STATES.contains(&&*name.to_ascii_lowercase()).then(|| name.into()).ok_or_else(unknown)
    }

    fn parse_pseudo_element(&self, name: &str) -> Result<Name, ParseError<Self::Error>> {
        Ok(name.into())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Name(String);

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl ToCss for Name {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        cssparser::serialize_identifier(&self.0, out)
    }
}

impl PrecomputedHash for Name {
    /// Only Bloom filters read this, and none is used.
    fn precomputed_hash(&self) -> u32 {
        0
    }
}

impl PseudoElement for Name {}

impl NonTSPseudoClass for Name {
    fn is_active_or_hover(&self) -> bool {
        false
    }

    fn is_user_action_state(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug)]
struct Element<'a> {
    node: Node<'a, 'a>,
    top: Node<'a, 'a>,
    scope: &'a Scope,
}

impl<'a> Element<'a> {
    fn outward(&self, next: Option<Node<'a, 'a>>) -> Option<Self> {
        self.scope.spend(1);
        next.filter(|_| self.node != self.top).map(|node| Self { node, ..*self })
    }
}

impl selectors::Element for Element<'_> {
    type Impl = Svg;

    fn opaque(&self) -> OpaqueElement {
        OpaqueElement::new(&self.scope.identities[self.node.id().get_usize()])
    }

    fn parent_element(&self) -> Option<Self> {
        self.outward(self.node.parent_element())
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.outward(self.node.prev_sibling_element())
    }

    fn next_sibling_element(&self) -> Option<Self> {
        self.outward(self.node.next_sibling_element())
    }

    fn first_element_child(&self) -> Option<Self> {
        self.node.first_element_child().map(|node| Self { node, ..*self })
    }

    fn has_local_name(&self, name: &Name) -> bool {
        self.node.tag_name().name() == name.0
    }

    fn has_namespace(&self, space: &Name) -> bool {
        self.node.tag_name().namespace().unwrap_or_default() == space.0
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.node.tag_name() == other.node.tag_name()
    }

    fn attr_matches(
        &self,
        space: &NamespaceConstraint<&Name>,
        name: &Name,
        operation: &AttrSelectorOperation<&Name>,
    ) -> bool {
        self.node.attributes().any(|attribute| {
            let is_in_space = match space {
                NamespaceConstraint::Any => true,
                NamespaceConstraint::Specific(url) => {
                    attribute.namespace().unwrap_or_default() == url.0
                }
            };
            is_in_space && attribute.name() == name.0 && operation.eval_str(attribute.value())
        })
    }

    fn has_id(&self, id: &Name, _: CaseSensitivity) -> bool {
        self.node.attribute("id") == Some(&id.0)
    }

    fn has_class(&self, class: &Name, _: CaseSensitivity) -> bool {
        let classes = self.node.attribute("class").unwrap_or_default();
        self.scope.spend(classes.len() / 64);
        classes.split_ascii_whitespace().any(|own| own == class.0)
    }

    fn is_empty(&self) -> bool {
        !self.node.children().any(|child| child.is_element() || child.is_text())
    }

    fn is_root(&self) -> bool {
        self.node.parent_element().is_none()
    }

    fn is_link(&self) -> bool {
        self.node.tag_name().name() == "a"
    }

    // The rest concern HTML, shadow trees and interaction, of which a still SVG picture has none.

    fn match_non_ts_pseudo_class(&self, _: &Name, _: &mut MatchingContext<Svg>) -> bool {
        false
    }

    fn match_pseudo_element(&self, _: &Name, _: &mut MatchingContext<Svg>) -> bool {
        false
    }

    fn is_pseudo_element(&self) -> bool {
        false
    }

    fn parent_node_is_shadow_root(&self) -> bool {
        false
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        None
    }

    fn is_html_element_in_html_document(&self) -> bool {
        false
    }

    fn is_html_slot_element(&self) -> bool {
        false
    }

    fn has_custom_state(&self, _: &Name) -> bool {
        false
    }

    fn imported_part(&self, _: &Name) -> Option<Name> {
        None
    }

    fn is_part(&self, _: &Name) -> bool {
        false
    }

    fn apply_selector_flags(&self, _: ElementSelectorFlags) {}

    fn add_element_unique_hashes(&self, _: &mut BloomFilter) -> bool {
        false
    }
}
