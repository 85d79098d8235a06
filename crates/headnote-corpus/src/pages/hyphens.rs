//! Tells a hyphen that splits a word from one that belongs to it, by the document's other words.

use rustc_hash::FxHashSet;

use super::Line;

pub(super) struct Words {
    /// The document's whole words, in lower case.
    seen: FxHashSet<String>,
    /// Split words have hyphens of their own kind, so every plain one belongs.
    has_soft_hyphens: bool,
}

const SOFT: char = '\u{ad}';

impl Words {
    pub fn of<'a>(lines: impl Iterator<Item = &'a Line>) -> Words {
        let (mut seen, mut is_split, mut has_soft_hyphens) = (FxHashSet::default(), false, false);
        for line in lines {
            let words = line.text.split(|c: char| !c.is_alphabetic() && c != '-' && c != SOFT);
            let words = words.skip(usize::from(is_split));
            seen.extend(words.filter(|word| word.len() > 1 && !word.ends_with(['-', SOFT])));
            is_split = line.text.ends_with(['-', SOFT]);
            has_soft_hyphens |= line.text.ends_with(SOFT);
        }
        // A line may end at any hyphen of a long compound, so each pair of its parts counts.
        let pairs = seen.iter().filter(|word| word.contains('-')).flat_map(|word| {
            word.split('-')
                .zip(word.split('-').skip(1))
                .map(|(left, right)| format!("{left}-{right}"))
        });
        let seen = seen
            .iter()
            .map(|word| word.to_lowercase())
            .chain(pairs.map(|pair| pair.to_lowercase()));
        Words { seen: seen.collect(), has_soft_hyphens }
    }

    /// Readies `out`, which ends with the line `above` less any soft hyphen, for the line `below`.
    pub fn join(&self, out: &mut String, above: &str, below: &str) {
        let Some(stem) = above.strip_suffix(['-', SOFT]).filter(|stem| !stem.ends_with(' ')) else {
            let is_dash = above.strip_suffix(['–', '—']).is_some_and(|rest| !rest.ends_with(' '));
            return out.push_str(if is_dash { "" } else { " " });
        };
        let is_soft = above.ends_with(SOFT);
        match (is_soft, self.belongs(stem, below, is_soft)) {
            (true, true) => out.push('-'),
            (false, false) => drop(out.pop()),
            _ => {}
        }
    }

    /// Whether the word has a hyphen between `stem` and `below` however it is set.
    fn belongs(&self, stem: &str, below: &str, is_soft: bool) -> bool {
        let before = stem.trim_end_matches(char::is_alphabetic);
        let after = below.trim_start_matches(char::is_alphabetic);
        let (left, right) = (&stem[before.len()..], &below[..below.len() - after.len()]);
        let has = |parts: &[&str]| self.seen.contains(&parts.concat().to_lowercase());
        if left.is_empty() || right.is_empty() || self.has_soft_hyphens && !is_soft {
            return true;
        }
        let is_in_compound = before.ends_with('-') || after.starts_with('-');
        let are_words = has(&[left]) && has(&[right]);
        !has(&[left, right])
            && (has(&[left, "-", right])
                || are_words && (is_in_compound || left.len().min(right.len()) > 3)
                || right.starts_with(char::is_uppercase) && !is_soft
                || ["self", "well", "cross", "quasi"].contains(&left))
    }
}
