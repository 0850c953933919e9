//! Users' text inside the XML that we write.

/// Text that is safe in an element or a quoted attribute. XML has no way to write most control
/// characters, so they become spaces.
pub(crate) fn escape(text: &str) -> String {
    let escape_one = |c: char| match c {
        '&' | '<' | '>' | '"' | '\'' => format!("&#{};", u32::from(c)),
        _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => " ".into(),
        _ => c.into(),
    };
    text.chars().map(escape_one).collect()
}
