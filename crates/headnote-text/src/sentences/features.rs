//! What the model is told about a candidate. Training and splitting both use this.

use memchr::memchr2_iter;

use super::candidates::Candidate;
use super::layout::{Gap, Layout, bucket};
use super::piece::{Class, Piece};
use super::vocabulary::Vocabulary;

/// The number of features of each candidate.
pub const FEATURES: usize = 24;

/// Indices into the table of weights.
pub type Features = [u16; FEATURES];

/// A parenthesis that stays open longer than this is taken for a misprint.
const LONGEST_PARENTHETICAL: usize = 700;

/// The sentence so far.
pub(super) struct Context<'a> {
    pub text: &'a str,
    pub known: &'a Vocabulary,
    pub layout: Layout,
    pub start: usize,
    pub starts_paragraph: bool,
    /// Parentheses are counted up to here.
    pub counted: usize,
    pub open_parentheses: usize,
}

pub(super) enum Verdict {
    GoesOn,
    Ends(Gap),
    Unsure(Gap, Features),
}

impl Context<'_> {
    #[inline]
    pub fn judge(&mut self, Candidate { end, next }: Candidate) -> Verdict {
        let (text, bytes, known) = (self.text, self.text.as_bytes(), self.known);
        let is_one_space = next == end + 1 && bytes[end] == b' ';
        let mut last = Piece::ending_at(text, self.start, end, known);
        let has_period = last.tail == u64::from(b'.');
        let is_number_next = bytes[next].is_ascii_digit() || text[next..].starts_with(['§', '¶']);
        let is_cited = matches!(last.class, Class::Citing | Class::Dotted) && is_number_next;
        if is_one_space && has_period && (is_cited || last.class == Class::Leading) {
            return Verdict::GoesOn;
        }
        let first = Piece::starting_at(text, next, known);
        let gap = self.layout.gap(bytes, end, next, first.end - first.start);
        let is_inline = matches!(gap, Gap::Space | Gap::Wrap);
        if is_inline && last.tail == 0 && matches!(first.class, Class::Lower | Class::Connective) {
            return Verdict::GoesOn;
        }
        if last.class == Class::Declared {
            if has_period && is_inline && first.class != Class::Opener {
                return Verdict::GoesOn;
            }
            last.class = Class::Trailing;
        }
        // "Defs.' Mot."
        let is_possessive = || ["s.'", "s.’"].iter().any(|ending| text[..end].ends_with(ending));
        if is_inline && last.class == Class::Citing && is_possessive() {
            return Verdict::GoesOn;
        }
        let is_enclosed = self.is_in_parentheses(end);
        // A parenthetical stays whole, unless it is all that there is of the sentence.
        if is_enclosed && is_inline && bytes[self.start] != b'(' {
            return Verdict::GoesOn;
        }
        let is_plain_end = has_period && last.class == Class::Lower && first.class == Class::Opener;
        if is_plain_end && !is_enclosed && gap != Gap::Missing {
            return Verdict::Ends(gap);
        }

        let mut earlier = last.previous(text, self.start, known);
        if last.class == Class::Bare && last.tail == u64::from(b'"') {
            // A quotation mark set apart says nothing: the piece before it does.
            (last, earlier) = (Piece { end, ..earlier }, earlier.previous(text, self.start, known));
        }
        let second = first.next(text, known);
        let class = last.class_between(&earlier, &first, bytes);
        if class != last.class {
            // What the model knows of the word, it knows of the abbreviation.
            (last.class, last.core) = (class, 0);
        }
        Verdict::Unsure(gap, self.features([earlier, last, first, second], gap, is_enclosed))
    }

    #[inline]
    fn features(
        &self,
        [earlier, last, first, second]: [Piece; 4],
        gap: Gap,
        is_enclosed: bool,
    ) -> Features {
        let (kind, shape) = match gap {
            Gap::Missing => (0, 0),
            Gap::Space => (1, 1),
            Gap::Wrap => (1, 2),
            Gap::Break(line) => {
                let shape = u64::from(line.fill) << 8 | u64::from(line.blanks) << 4;
                (2, shape | (3 + u64::from(line.is_indented)))
            }
        };
        let fill = shape >> 8;
        let length = u64::from(bucket(last.end - self.start, [8, 25, 60]));
        let place = u64::from(last.start == self.start) << 1 | u64::from(self.starts_paragraph);
        let (class, next_class) = (last.class as u64, first.class as u64);
        let opening = first.lead << 8 | next_class;
        let letter =
            self.text.as_bytes()[first.start..first.end].iter().find(|b| b.is_ascii_alphanumeric());
        let case = letter.map_or(0, |b| {
            1 + u64::from(b.is_ascii_uppercase()) + 2 * u64::from(b.is_ascii_digit())
        });
        let is_enclosed = u64::from(is_enclosed);
        let parts: [[u64; 3]; FEATURES] = [
            [shape, 0, 0],
            [kind, last.tail, 0],
            [kind, last.form(), 0],
            [kind, opening, 0],
            [kind, first.form(), last.tail],
            [kind, last.tail << 8 | class, opening],
            [kind, last.tail, first.lead << 8 | case],
            [kind, last.core, last.tail],
            [last.core, last.tail, next_class],
            [kind, first.core, first.tail],
            [class, first.core, 0],
            [last.core, first.core, 0],
            [shape, last.tail, 0],
            [shape, case, last.tail & 0xff],
            [fill << 8 | kind, class, case],
            [is_enclosed, kind, last.tail & 0xff],
            [place, last.form(), kind],
            [place, last.form(), opening],
            [length, shape, u64::from(last.tail == 0)],
            [earlier.form(), last.form(), kind],
            [earlier.core, class, last.tail],
            [first.form(), second.form(), kind],
            [last.form(), first.form(), second.form()],
            [earlier.form(), last.form(), first.form()],
        ];
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let mix = |hash: u64, part: &u64| (hash.rotate_left(29) ^ part).wrapping_mul(ODD);
        std::array::from_fn(|at| {
            (parts[at].iter().fold(ODD.wrapping_mul(at as u64 + 1), mix) >> 48) as u16
        })
    }

    /// Whether `at` lies between a parenthesis in this sentence and its mate.
    #[inline]
    fn is_in_parentheses(&mut self, at: usize) -> bool {
        let bytes = self.text.as_bytes();
        let unseen = &bytes[self.counted..at];
        for found in memchr2_iter(b'(', b')', unseen) {
            self.open_parentheses = match unseen[found] {
                b'(' => self.open_parentheses + 1,
                _ => self.open_parentheses.saturating_sub(1),
            };
        }
        self.counted = at;
        if self.open_parentheses == 0 {
            return false;
        }
        let ahead = &bytes[at..bytes.len().min(at + LONGEST_PARENTHETICAL)];
        let mut depth = 0;
        memchr2_iter(b'(', b')', ahead).take(12).any(|found| {
            depth += if ahead[found] == b'(' { 1 } else { -1 };
            depth < 0
        })
    }
}
