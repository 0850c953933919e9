//! Writing uses of flags into a style's TOML, whose other lines and comments stay.

use std::collections::BTreeMap;

use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::Style;
use super::sheet::{every_flag, plain};
use crate::error::{Error, Result};
use crate::flag::{Flag, Takes};

/// What follows each use of each flag, by its name. A switch has `true` or `false`.
pub(crate) type Uses = BTreeMap<String, Vec<String>>;

/// New uses by section, where the top of the file is `""`. A section with none is removed.
pub(crate) type Changes = BTreeMap<String, Option<Uses>>;

impl Style {
    pub(crate) fn changed(&self, changes: &Changes) -> Result<String> {
        let mut document: DocumentMut =
            self.text.parse().map_err(|e| Error::within(&self.name, e))?;
        for (section, uses) in changes {
            let key = spelling(document.as_table(), section);
            let Some(uses) = uses else {
                document.remove(&key);
                continue;
            };
            let table = match section.as_str() {
                "" => Some(document.as_table_mut() as &mut dyn TableLike),
                _ => document.entry(&key).or_insert(Item::Table(Table::new())).as_table_like_mut(),
            };
            let table = table.ok_or_else(|| Error::new(format!("'{key}' cannot name a die")))?;
            for (name, texts) in uses {
                let flag = every_flag().find(|flag| flag.name == name);
                let flag = flag.ok_or_else(|| Error::new(format!("unknown setting '{name}'")))?;
                put(table, flag, texts);
            }
        }
        Ok(document.to_string())
    }
}

/// How a table writes a key, which may differ in case.
fn spelling(table: &dyn TableLike, name: &str) -> String {
    table.iter().map(|(key, _)| key).find(|key| plain(key) == name).unwrap_or(name).into()
}

fn put(table: &mut dyn TableLike, flag: &Flag, texts: &[String]) {
    let key = spelling(table, flag.name);
    match (value(flag, texts), table.get_mut(&key).and_then(Item::as_value_mut)) {
        (Some(mut new), Some(old)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (new, _) => {
            table.remove(&key);
            new.map(|new| table.insert(&key, Item::Value(new)));
        }
    }
}

fn value(flag: &Flag, texts: &[String]) -> Option<Value> {
    let scalar = |text: &str| match (flag.takes, text.parse::<Value>()) {
        (Takes::Switch | Takes::Number, Ok(value)) => value,
        _ => text.into(),
    };
    let pairs: Option<InlineTable> = texts.iter().map(|text| text.split_once('=')).collect();
    match (texts, pairs) {
        ([], _) => None,
        (_, Some(pairs)) if flag.repeats => Some(pairs.into()),
        ([one], _) => Some(scalar(one)),
        _ => Some(texts.iter().map(|text| scalar(text)).collect()),
    }
}
