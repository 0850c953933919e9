//! The computed style of an element.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use usvg::roxmltree::Node;

use super::properties::{self, PROPERTIES, Property};
use super::sheet::{Declaration, Sheet};
use super::values::{Context, Value};
use super::variables::{Substituted, Variables};
use crate::Error;
use crate::logo::budget::Budget;
use crate::logo::refusal::unsupported;

/// Elements whose box browsers may or may not take from CSS.
const VIEWPORTS: [&str; 5] = ["svg", "use", "symbol", "mask", "pattern"];

/// The value of each property that is set on an element or inherited by it.
#[derive(Default)]
pub(in crate::logo) struct Style {
    pub(in crate::logo) values: BTreeMap<&'static str, Value>,
    /// A variable that was needed and has no value.
    pub(in crate::logo) undefined: Option<String>,
    /// The first thing about the element that is not understood.
    pub(in crate::logo) fault: Option<Error>,
    variables: Rc<Variables>,
}

impl Style {
    /// The style of a child. `top` is the root, or what a `<use>` copies.
    pub(in crate::logo) fn child<'a>(
        &self,
        node: Node<'a, 'a>,
        top: Node<'a, 'a>,
        sheet: &'a Sheet,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let declarations = sheet.declarations(node, top, budget)?;
        let winners: BTreeMap<&str, &Declaration> =
            declarations.iter().map(|one| (one.name.as_str(), one)).collect();
        let custom = winners.values().filter(|one| one.name.starts_with("--"));
        let own: HashMap<_, _> = custom.map(|one| (one.name.clone(), one.value.clone())).collect();
        let outer = self.variables.clone();
        let variables =
            if own.is_empty() { outer } else { Variables { own, outer: Some(outer) }.into() };
        let mut style = Self { variables, ..Self::default() };
        let is_scalable = node.parent_element().is_none() && node.has_attribute("viewBox");
        for property in PROPERTIES {
            let declared = winners.get(property.name).copied();
            let declared =
                declared.filter(|one| properties::applies(node, &one.name, one.is_attribute));
            match style.value(property, declared, self, budget) {
                Ok(Some(Value::Plain(text))) if text.is_empty() => {}
                Ok(value) => style.values.extend(value.map(|value| (property.name, value))),
                // With a view box, the page's size only scales the picture.
                Err(_) if is_scalable && matches!(property.name, "width" | "height") => {}
                Err(fault) => _ = style.fault.get_or_insert(fault),
            }
        }
        let unknown = winners.values().find(|one| !style.can_follow(node, one));
        style.fault = style.fault.or(unknown.map(|one| refusal(one)));
        Ok(style)
    }

    pub(in crate::logo) fn plain(&self, name: &str) -> Option<&str> {
        match self.values.get(name)? {
            Value::Plain(text) => Some(text),
            Value::Link { .. } => None,
        }
    }

    pub(in crate::logo) fn font_size(&self) -> Option<f64> {
        self.plain("font-size").unwrap_or("16").parse().ok()
    }

    fn value(
        &mut self,
        property: &Property,
        declared: Option<&Declaration>,
        parent: &Self,
        budget: &mut Budget,
    ) -> Result<Option<Value>, Error> {
        let from_parent = || parent.values.get(property.name).cloned();
        let font = if property.name == "font-size" { parent } else { &*self };
        let context = Context {
            is_attribute: declared.is_some_and(|one| one.is_attribute),
            is_dark: self.plain("color-scheme") == Some("dark"),
            font_size: font.font_size(),
        };
        // Left unset, a marker's or a symbol's overflow would be hidden.
        let initial = property.inherited.or((property.name == "overflow").then_some("visible"));
        let initial = || property.syntax.read(initial?, &context);
        // What an element does not write, `usvg` takes from its parent or knows as the default.
        let unset = || match property.name {
            "color" => from_parent().or_else(initial),
            _ => property.inherited.and_then(|_| from_parent()),
        };
        let Some(declared) = declared else { return Ok(unset()) };
        let text = if declared.is_attribute && matches!(property.name, "d" | "transform") {
            declared.value.clone()
        } else {
            match self.variables.substitute(&declared.value, budget) {
                None => return Err(refusal(declared)),
                Some(Substituted::Text(text)) => text,
                Some(Substituted::Undefined(name)) => {
                    self.undefined = Some(name);
                    return Ok(unset());
                }
            }
        };
        Ok(match &*text.to_ascii_lowercase() {
            "" | "unset" => unset(),
            "initial" => initial(),
            "inherit" => from_parent().or_else(initial),
            _ => match property.syntax.read(&text, &context) {
                Some(Value::Plain(own)) if property.name == "color" && own == "currentColor" => {
                    unset()
                }
                Some(value) => Some(value),
                None => return Err(unsupported(&format!("{}: {text}", property.name))),
            },
        })
    }

    /// Whether a declaration is drawn as a browser draws it, given that its value is understood.
    fn can_follow(&self, node: Node, declared: &Declaration) -> bool {
        let (name, value) = (declared.name.as_str(), declared.value.to_ascii_lowercase());
        match name {
            "transform-box" => value == "view-box" || !self.values.contains_key("transform"),
            // Browsers disagree about these.
            "transform" if node.tag_name().name() == "symbol" => value == "none",
            "mask" if node.tag_name().name() == "mask" => value == "none",
            "x" | "y" | "width" | "height" => {
                declared.is_attribute
                    || node.parent_element().is_none()
                    || !VIEWPORTS.contains(&node.tag_name().name())
            }
            _ => {
                name.starts_with("--")
                    || properties::named(name).is_some()
                    || properties::is_harmless(name)
                    || matches!(&*value, "none" | "auto" | "normal")
            }
        }
    }
}

fn refusal(declared: &Declaration) -> Error {
    unsupported(&format!("{}: {}", declared.name, declared.value))
}
