//! The words and tree paths around the term, with the term itself masked.

use std::borrow::Cow;

use headnote_syntax::{Relation, Tag, TokenKind, Word};

use super::Passage;

/// Each pattern once. None names the term, so they carry over to other terms.
pub(super) fn patterns(passage: &Passage) -> Vec<String> {
    let tree = passage.tree();
    let mentions: Vec<_> = passage.local_mentions().collect();
    let is_term = |word: &Word<'_>| {
        mentions.iter().any(|m| m.start < word.span().end && word.span().start < m.end)
    };
    let masked = |word: Word<'_>| -> Cow<'static, str> {
        match (word.token().kind(), word.tag()) {
            (TokenKind::Unit, _) => "CITE".into(),
            _ if is_term(&word) => "TERM".into(),
            (_, Tag::Num) => "NUMBER".into(),
            (_, Tag::Propn) => "NAME".into(),
            (_, Tag::Aux) => word.token().clean().to_lowercase().into(),
            _ => word.lemma().replace('\'', "\"").into(),
        }
    };
    let mut sequence: Vec<_> =
        tree.words().filter(|word| word.token().kind() != TokenKind::Mark).map(masked).collect();
    sequence.dedup();

    let mut patterns: Vec<String> = sequence.iter().map(|word| format!("w {word}")).collect();
    patterns.extend(sequence.array_windows().map(|[a, b]| format!("b {a} {b}")));
    patterns.extend(sequence.first().map(|first| format!("first {first}")));
    sequence.retain(|word| !["\"", "a", "an", "the"].contains(&&**word));
    for at in (0..sequence.len()).filter(|&at| sequence[at] == "TERM") {
        let (before, after) =
            (&sequence[at.saturating_sub(4)..at], &sequence[at + 1..sequence.len().min(at + 5)]);
        patterns.extend(before.iter().map(|word| format!("l {word}")));
        patterns.extend(after.iter().map(|word| format!("r {word}")));
        for length in 1..=2 {
            patterns.push(format!("L {}", before[before.len().saturating_sub(length)..].join(" ")));
            patterns.push(format!("R {}", after[..length.min(after.len())].join(" ")));
        }
    }
    for term in passage.phrase_heads() {
        let (mut path, mut below) = (String::new(), term);
        for head in term.ancestors().take(3) {
            path = format!("{path} {}", below.relation());
            patterns.extend([
                format!("p{path}"),
                format!("p{path} {}", masked(head)),
                format!("up {}", masked(head)),
            ]);
            below = head;
        }
        for child in
            term.children().filter(|child| !is_term(child) && child.relation() != Relation::Punct)
        {
            patterns.extend([
                format!("c {}", child.relation()),
                format!("c {} {}", child.relation(), masked(child)),
            ]);
        }
    }
    patterns.extend(tree.root().map(|root| format!("root {}", masked(root))));
    patterns.sort_unstable();
    patterns.dedup();
    patterns
}
