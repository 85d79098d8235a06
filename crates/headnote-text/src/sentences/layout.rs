//! Tells a line that was wrapped from one that its writer ended.

use memchr::{memchr3_iter, memrchr3};

/// Lines longer than this were not wrapped for a page or a screen.
const WIDEST: usize = 160;
const NARROWEST: usize = 44;

/// How a whole text is set.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    /// The column at which lines wrap, if they do.
    width: Option<usize>,
    /// The number of line breaks that usually part two lines of a paragraph.
    spacing: usize,
}

/// White space between two pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gap {
    /// The space was lost, as in "held.The".
    Missing,
    Space,
    /// A line break that the next word forced.
    Wrap,
    /// Any other line break.
    Break(Break),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Break {
    /// How full the line is, or how long if lines do not wrap.
    pub fill: u8,
    /// Blank lines beyond the usual: none, one, or more.
    pub blanks: u8,
    pub is_indented: bool,
}

/// The `fill` of a line that the next word would have overflowed, or nearly.
const FULL: u8 = 5;

impl Layout {
    pub fn of(text: &str) -> Layout {
        let bytes = text.as_bytes();
        // For each length, the bytes in such lines, by whether a blank line follows.
        let mut mass = [[0usize; 2]; WIDEST + 1];
        let (mut start, mut last) = (0, None);
        for end in memchr3_iter(b'\n', b'\r', b'\x0c', bytes).chain([bytes.len()]) {
            let length = bytes[start..end].trim_ascii_end().len();
            if length > 0
                && let Some((earlier, earlier_end)) = last.replace((length, start + length))
            {
                let is_spaced = line_breaks(&bytes[earlier_end..start]) > 1;
                mass[earlier.min(WIDEST)][usize::from(is_spaced)] += earlier;
            }
            start = end + 1;
        }
        let total = |lengths: &[[usize; 2]]| lengths.as_flattened().iter().sum::<usize>();
        let short = total(&mass[..WIDEST]);
        let longest_last = last.map_or(0, |(length, _)| length);
        if short <= total(&mass[WIDEST..]) + longest_last.saturating_sub(WIDEST) {
            return Layout { width: None, spacing: 1 };
        }
        let mut below = 0;
        let is_width = |both: &[usize; 2]| {
            below += both[0] + both[1];
            below * 4 >= short * 3
        };
        let width = mass.iter().position(is_width).unwrap_or(WIDEST).max(NARROWEST);
        let full = &mass[width * 7 / 8..WIDEST];
        let [single, double] = [0, 1].map(|side| full.iter().map(|both| both[side]).sum::<usize>());
        // A few spaced lines are short paragraphs, not double spacing.
        let is_double = double > 2 * single && double > 4 * width;
        Layout { width: Some(width), spacing: 1 + usize::from(is_double) }
    }

    /// Classifies the white space `start..end`, which a piece of `next_length` bytes follows.
    #[inline]
    pub fn gap(&self, text: &[u8], start: usize, end: usize, next_length: usize) -> Gap {
        let space = &text[start..end];
        let breaks = match space {
            [] => return Gap::Missing,
            b" " => return Gap::Space,
            _ => line_breaks(space),
        };
        if breaks == 0 {
            return Gap::Space;
        }
        let before = &text[start.saturating_sub(WIDEST)..start];
        let line = &before[memrchr3(b'\n', b'\r', b'\x0c', before).map_or(0, |at| at + 1)..];
        let fill = match self.width {
            Some(width) => {
                bucket((line.len() + 1 + next_length) * 100 / width, [25, 50, 70, 82, 92])
            }
            None => FULL + 1 + bucket(line.len(), [8, 30, 55, 100, WIDEST]),
        };
        let indent =
            |line: &[u8]| line.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        let next_indent =
            space.iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        let is_indented = next_indent > indent(line);
        let blanks = breaks.saturating_sub(self.spacing).min(2) as u8;
        if fill == FULL && blanks == 0 && !is_indented {
            Gap::Wrap
        } else {
            Gap::Break(Break { fill, blanks, is_indented })
        }
    }
}

#[inline]
pub(super) fn bucket<const N: usize>(value: usize, limits: [usize; N]) -> u8 {
    limits.iter().map(|&limit| u8::from(value >= limit)).sum()
}

/// CRLF is one break, and a form feed as much as two blank lines.
#[inline]
fn line_breaks(space: &[u8]) -> usize {
    let breaks = |(at, byte): (usize, &u8)| match byte {
        b'\n' => 1,
        b'\r' => usize::from(space.get(at + 1) != Some(&b'\n')),
        b'\x0c' => 3,
        _ => 0,
    };
    space.iter().enumerate().map(breaks).sum()
}
