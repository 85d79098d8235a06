//! Sets a text again as courts print theirs, changing only its white space.

use fastrand::Rng;

#[derive(Clone, Copy)]
pub struct Style {
    width: usize,
    /// How much a line's width varies, as it does in proportional type.
    ragged: usize,
    line_break: &'static str,
    /// Stands between paragraphs; `None` keeps the text's own blank lines.
    paragraph_break: Option<&'static str>,
    /// Stands after every twentieth line.
    page_break: &'static str,
}

/// What `textwrap` does at 72 columns.
pub const WRAPPED: Style =
    Style { width: 72, ragged: 0, line_break: "\n", paragraph_break: None, page_break: "\n" };

/// A slip opinion's text layer: narrow, indented, in pages.
pub const PRINTED: Style = Style {
    width: 58,
    ragged: 7,
    line_break: "\n",
    paragraph_break: Some("\n   "),
    page_break: "\n\x0c",
};

/// A typescript: double-spaced, in pages.
pub const TYPED: Style = Style {
    width: 80,
    ragged: 10,
    line_break: "\r\n\r\n",
    paragraph_break: Some("\r\n\r\n\t"),
    page_break: "\r\n\r\n\r\n\r\n",
};

/// A plain text file: a blank line between paragraphs.
pub const BLOCKED: Style = Style {
    width: 66,
    ragged: 2,
    line_break: "\n",
    paragraph_break: Some("\n\n"),
    page_break: "\n\n\n\n",
};

pub fn typeset(text: &str, style: Style) -> String {
    let (mut set, mut lines, mut rng) = (String::new(), 0, Rng::with_seed(text.len() as u64));
    for paragraph in text.lines().flat_map(|line| line.split('\u{2028}')) {
        if style.paragraph_break.is_some() && paragraph.trim().is_empty() {
            continue;
        }
        let (mut column, mut width) = (0, style.width);
        for word in paragraph.split_inclusive([' ', '\t']) {
            let length = word.trim_end().chars().count();
            if column > 0 && length > 0 && column + length > width {
                set.truncate(set.trim_end_matches([' ', '\t']).len());
                lines += 1;
                set += if lines % 20 == 0 { style.page_break } else { style.line_break };
                (column, width) = (0, style.width + rng.usize(0..=style.ragged));
            }
            set += word;
            column += word.chars().count();
        }
        set += style.paragraph_break.unwrap_or("\n");
    }
    set
}
