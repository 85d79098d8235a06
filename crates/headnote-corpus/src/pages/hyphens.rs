//! Tells a hyphen that splits a word from one that belongs to it, by the document's other words.

use rustc_hash::FxHashSet;

use super::Line;

pub(super) struct Words {
    /// The document's whole words, in lower case.
    seen: FxHashSet<String>,
    /// Split words have hyphens of their own kind, so every plain one belongs.
    has_soft_hyphens: bool,
}

fn is_in_word(c: char) -> bool {
    c.is_alphabetic() || c == '-'
}

/// The letters on either side of a hyphen that ends `above`.
fn halves<'a>(above: &'a str, below: &'a str) -> Option<(&'a str, &'a str)> {
    let left = above.strip_suffix('-')?.rsplit(|c: char| !c.is_alphabetic()).next()?;
    let right = below.split(|c: char| !c.is_alphabetic()).next()?;
    (!left.is_empty() && right.starts_with(char::is_lowercase)).then_some((left, right))
}

impl Words {
    pub fn of(pages: &[Vec<Line>]) -> Words {
        let lines = || pages.iter().flatten().map(|line| line.text.as_str());
        let has_soft_hyphens = lines().any(|line| line.ends_with('\u{ad}'));
        let (mut seen, mut is_split) = (FxHashSet::default(), false);
        if !has_soft_hyphens && lines().any(|line| line.ends_with('-')) {
            for line in lines() {
                let words = line.split(|c| !is_in_word(c)).skip(usize::from(is_split));
                seen.extend(words.filter(|word| word.len() > 1 && !word.ends_with('-')));
                is_split = line.ends_with('-');
            }
        }
        Words { seen: seen.into_iter().map(str::to_lowercase).collect(), has_soft_hyphens }
    }

    /// Readies `out`, which ends with the line `above`, for the line `below`.
    pub fn join(&self, out: &mut String, above: &str, below: &str) {
        let is_dash =
            above.ends_with(['-', '–', '—']) && !above.ends_with(" -") && !above.ends_with(" —");
        if halves(above, below).is_some_and(|(left, right)| self.is_split(left, right)) {
            out.pop();
        } else if !is_dash && !above.ends_with('\u{ad}') {
            out.push(' ');
        }
    }

    fn is_split(&self, left: &str, right: &str) -> bool {
        let has = |parts: &[&str]| self.seen.contains(&parts.concat().to_lowercase());
        let is_compound = || {
            has(&[left, "-", right])
                || left.len() > 2 && has(&[left]) && has(&[right])
                || ["self", "well", "cross", "quasi"].contains(&left)
        };
        !self.has_soft_hyphens && (has(&[left, right]) || !is_compound())
    }
}
