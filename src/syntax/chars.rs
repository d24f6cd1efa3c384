//! The classes of characters that tokens are made of.

use unicode_ident::{is_xid_continue, is_xid_start};

/// Whether `c` separates tokens. The invisible marks that editors and slides leave behind do.
pub fn is_layout(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

pub fn starts_variable(c: char) -> bool {
    c == '_' || (c.is_uppercase() && is_xid_start(c))
}

pub fn starts_name(c: char) -> bool {
    is_xid_start(c) && !c.is_uppercase()
}

/// Whether `c` can continue a name or a variable.
pub fn is_alphanumeric(c: char) -> bool {
    is_xid_continue(c)
}

/// Whether `c` joins with its like to make atoms such as `=..` and `→`.
pub fn is_symbol(c: char) -> bool {
    match c {
        '#' | '$' | '&' | '*' | '+' | '-' | '.' | '/' | ':' => true,
        '<' | '=' | '>' | '?' | '@' | '\\' | '^' | '~' => true,
        _ if c.is_ascii() => false,
        _ => !(is_alphanumeric(c) || is_layout(c) || is_curly_quote(c) || c.is_control()),
    }
}

/// Whether `c` is what a word processor turns `'` or `"` into.
pub fn is_curly_quote(c: char) -> bool {
    matches!(c, '‘' | '’' | '‚' | '“' | '”' | '„' | '´')
}

/// Whether an atom with this text reads back without quotes.
pub fn is_plain_atom(text: &str) -> bool {
    let mut chars = text.chars();
    match chars.next() {
        Some(first) if starts_name(first) => chars.all(is_alphanumeric),
        Some(first) if is_symbol(first) => {
            chars.all(is_symbol) && text != "." && !text.starts_with("/*")
        }
        _ => matches!(text, "[]" | "{}" | "!" | ";"),
    }
}

pub fn is_variable_name(text: &str) -> bool {
    text.starts_with(starts_variable) && text.chars().all(is_alphanumeric)
}
