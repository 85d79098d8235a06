//! Undoes hyphenation at line ends.

use std::borrow::Cow;

use crate::token::{SOFT_HYPHEN, breaks_word, is_hyphen, leading_letters, trailing_letters};

/// `text` with each word that was hyphenated at a line's end made whole, for display.
///
/// ```
/// let mended = headnote_text::mend_hyphenation("a vehi-\ncle under attorney-\nclient rules");
/// assert_eq!(mended, "a vehicle under attorney-client rules");
/// ```
pub fn mend_hyphenation(text: &str) -> Cow<'_, str> {
    let (mut mended, mut copied) = (String::new(), 0);
    for (at, hyphen) in text.match_indices(|c| is_hyphen(c) || c == SOFT_HYPHEN) {
        let (left, after) = (trailing_letters(&text[..at]), &text[at + hyphen.len()..]);
        let next = after.trim_start();
        let right = leading_letters(next);
        if after[..after.len() - next.len()].contains(['\n', '\r'])
            && !left.is_empty()
            && !right.is_empty()
        {
            let is_dropped = hyphen.starts_with(SOFT_HYPHEN) || breaks_word(left, right);
            mended += &text[copied..if is_dropped { at } else { at + hyphen.len() }];
            copied = text.len() - next.len();
        }
    }
    if copied == 0 { text.into() } else { (mended + &text[copied..]).into() }
}
