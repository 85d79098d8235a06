//! Finds running heads, filing stamps and page numbers.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{Line, leading};

/// The most lines of furniture at either edge of a page.
const DEEPEST: usize = 5;
/// Heads alternate between left and right pages.
const NEAR: usize = 2;

/// The lines of each page that are not furniture.
pub(crate) fn bodies(pages: &[Vec<Line>]) -> Vec<Range<usize>> {
    let leading = leading(pages);
    let (heads, feet) = (counts(pages, true, leading), counts(pages, false, leading));
    let body =
        |(page, (head, foot)): (&Vec<Line>, (usize, usize))| head..head.max(page.len() - foot);
    pages.iter().zip(heads.into_iter().zip(feet)).map(body).collect()
}

/// A line near the edge of a page.
struct Candidate<'a> {
    line: &'a Line,
    /// Its letters and marks.
    wording: String,
    numbers: Vec<i64>,
    /// A gap or a change of type parts it from the next line inward.
    is_set_off: bool,
}

/// How many lines of furniture each page has at one edge.
fn counts(pages: &[Vec<Line>], is_top: bool, leading: f32) -> Vec<usize> {
    let edges: Vec<_> = pages.iter().map(|page| edge(page, is_top, leading)).collect();
    let recurs = |page: usize, own: &Candidate<'_>| {
        let near = page.saturating_sub(NEAR)..edges.len().min(page + NEAR + 1);
        near.filter(|&other| other != page).any(|other| {
            edges[other].iter().any(|twin| own.repeats(twin, other as i64 - page as i64))
        })
    };
    let mut known = FxHashSet::default();
    for (page, edge) in edges.iter().enumerate() {
        let recurring = edge.iter().take_while(|own| own.is_number() || recurs(page, own));
        known.extend(recurring.filter(|own| own.is_set_off).map(|own| own.wording.as_str()));
    }
    let count = |(page, edge): (usize, &Vec<Candidate<'_>>)| {
        let is_furniture = |(depth, own): &(usize, &Candidate<'_>)| {
            let is_head = own.is_set_off && !own.is_prose() && !own.wording.is_empty();
            // A lone number further in is a footnote's or a heading's.
            own.is_number() && (*depth == 0 || own.has_number_of(page) || recurs(page, own))
                || recurs(page, own) && (is_top || !own.is_short_note())
                || is_top && is_head && known.contains(own.wording.as_str())
                || is_head && page > 0 && own.has_number_of(page) && !own.is_short_note()
        };
        let furniture: Vec<_> = edge.iter().enumerate().take_while(is_furniture).collect();
        // Boilerplate can recur too, but it runs on into the body.
        let ends_furniture = |(_, own): &(usize, &Candidate<'_>)| own.is_set_off || !own.is_prose();
        let kept = furniture.iter().rposition(ends_furniture).map_or(0, |last| last + 1);
        // Pages that are alike all through are copies.
        if kept == DEEPEST { usize::from(edge[0].is_number()) } else { kept }
    };
    edges.iter().enumerate().map(count).collect()
}

fn edge(page: &[Line], is_top: bool, leading: f32) -> Vec<Candidate<'_>> {
    let inward = |depth: usize| match is_top {
        true => page.get(depth),
        false => page.iter().rev().nth(depth),
    };
    let candidate = |depth| {
        let line = inward(depth)?;
        let is_apart = |next: &Line| {
            (next.baseline - line.baseline).abs() > 1.25 * leading || line.differs_in_size(next)
        };
        let digits = line.text.split(|c: char| !c.is_ascii_digit());
        Some(Candidate {
            line,
            wording: line.text.replace(|c: char| c.is_ascii_digit() || c == ' ', ""),
            numbers: digits.filter_map(|number| number.parse().ok()).collect(),
            is_set_off: inward(depth + 1).is_none_or(is_apart),
        })
    };
    (0..DEEPEST).map_while(candidate).collect()
}

impl Candidate<'_> {
    /// "7", "- 7 -", "Page 7 of 20", "vii".
    fn is_number(&self) -> bool {
        let bare = self.wording.trim_matches(['-', '–', '—', '(', ')', '/']);
        match self.numbers[..] {
            [] => (2..=5).contains(&bare.len()) && bare.chars().all(|c| "ivx".contains(c)),
            [_] if bare.is_empty() => true,
            [_] | [_, _] => {
                self.wording == "/" || ["page", "pageof", "of"].contains(&&*bare.to_lowercase())
            }
            _ => false,
        }
    }

    /// Whether it starts or ends with the page's number, or calls it a page.
    fn has_number_of(&self, page: usize) -> bool {
        let (text, number) = (&self.line.text, (page + 1).to_string());
        let words: Vec<_> = text.trim_matches(['-', '–', '—', ' ']).split(' ').collect();
        let is_named = |pair: &[&str]| {
            pair[0].trim_end_matches(':').eq_ignore_ascii_case("page") && pair[1] == number
        };
        words.first() == Some(&&*number)
            || words.last() == Some(&&*number)
            || words.windows(2).any(is_named)
    }

    /// Whether `other`, `pages` further on, is the same but for page numbers.
    fn repeats(&self, other: &Candidate<'_>, pages: i64) -> bool {
        let follows = |(own, other): (&i64, &i64)| own == other || other - own == pages;
        self.wording == other.wording
            && self.numbers.len() == other.numbers.len()
            && self.numbers.iter().zip(&other.numbers).all(follows)
            && !self.line.is_rule()
    }

    /// "3 Id.", which "4 Id." on the next page does not make a running foot.
    fn is_short_note(&self) -> bool {
        let text = &self.line.text;
        let is_marked = text.starts_with(|c: char| c.is_ascii_digit() || c == '[');
        self.line.is_closed() && (is_marked || text.starts_with("Id."))
    }

    fn is_prose(&self) -> bool {
        let is_plain = |word: &&str| word.len() > 2 && word.starts_with(char::is_lowercase);
        let words = self.line.text.split(' ');
        let plain = words.clone().filter(is_plain).count();
        plain >= 4 || plain * 2 > words.count()
    }
}
