//! The parser trait, and the parser that comes with this crate.

use std::ops::Range;

use headnote_text::{Token, TokenKind, tokens};
use once_cell::sync::Lazy;

use crate::network::{Network, Prediction};
use crate::{Node, Relation, Tag, Tree};

/// Anything that gives tokens a dependency tree.
pub trait Parser: Send + Sync {
    /// Parses one sentence that is already cut into tokens.
    fn parse_tokens<'a>(&self, tokens: &[Token<'a>]) -> Tree<'a>;

    /// Parses one sentence.
    fn parse<'a>(&self, sentence: &'a str) -> Tree<'a> {
        self.parse_with_units(sentence, &[])
    }

    /// Parses one sentence in which each of `units` is a single word, such as a citation.
    ///
    /// `units` are bytes of `sentence`, in order of their starts. Each grows to whole tokens.
    ///
    /// ```
    /// use headnote_syntax::{EmbeddedParser, Parser, Relation};
    ///
    /// let sentence = "We follow Ives v. Jarrow, 912 F.5th 101, on this point.";
    /// let tree = EmbeddedParser::new().parse_with_units(sentence, &[10..39]);
    /// let object = tree.root().unwrap().child(Relation::Obj).unwrap();
    /// assert_eq!(object.text(), "Ives v. Jarrow, 912 F.5th 101");
    /// ```
    fn parse_with_units<'a>(&self, sentence: &'a str, units: &[Range<usize>]) -> Tree<'a> {
        let mut merged: Vec<Token<'a>> = Vec::with_capacity(sentence.len() / 4);
        let mut units = units.iter().filter(|unit| !unit.is_empty()).peekable();
        let mut unit_end = 0;
        for token in tokens(sentence) {
            let mut span = token.span();
            if span.start < unit_end {
                span.start = merged.pop().map_or(span.start, |unit| unit.span().start);
            }
            while let Some(unit) = units.next_if(|unit| unit.start < span.end) {
                unit_end = unit_end.max(unit.end);
            }
            let kind = if token.span().start < unit_end { TokenKind::Unit } else { token.kind() };
            merged.push(Token::new(&sentence[span.clone()], span.start, kind));
        }
        self.parse_tokens(&merged)
    }
}

/// The tagger and parser whose weights are built into this crate. They load on first use.
///
/// ```
/// use headnote_syntax::{EmbeddedParser, Parser, Tag};
///
/// let tree = EmbeddedParser::new().parse("A canoe is not a vehicle.");
/// let root = tree.root().unwrap();
/// assert_eq!((root.text(), root.tag()), ("vehicle", Tag::Noun));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct EmbeddedParser;

impl EmbeddedParser {
    /// The parser.
    pub const fn new() -> Self {
        EmbeddedParser
    }
}

impl Parser for EmbeddedParser {
    fn parse_tokens<'a>(&self, tokens: &[Token<'a>]) -> Tree<'a> {
        static NETWORK: Lazy<Network<'static>> = Lazy::new(|| {
            Network::load(include_bytes!("../data/parser.bin")).expect("a test loads these weights")
        });
        NETWORK.parse_tokens(tokens)
    }
}

/// Decoding is cubic in length, so longer sentences are parsed in pieces.
const LONGEST_PIECE: usize = 160;

impl Parser for Network<'_> {
    fn parse_tokens<'a>(&self, tokens: &[Token<'a>]) -> Tree<'a> {
        let mut nodes: Vec<_> = tokens.iter().map(|&token| aside(token)).collect();
        let mut shown: Vec<_> = (0..tokens.len()).filter(|&at| !is_aside(&tokens[at])).collect();
        if shown.is_empty() {
            shown.extend(0..tokens.len().min(1));
        }
        let (mut rest, mut root) = (&shown[..], None);
        while !rest.is_empty() {
            let piece;
            (piece, rest) = rest.split_at(piece_length(rest, tokens));
            let predictions = self.predict(piece.iter().map(|&at| tokens[at]));
            for (&at, Prediction { tag, head, relation }) in piece.iter().zip(predictions) {
                let (head, relation) = match (head, root) {
                    (Some(head), _) => (Some(piece[head]), relation),
                    (None, Some(root)) => (Some(root), Relation::Parataxis),
                    (None, None) => (None, Relation::Root),
                };
                root = root.or(head.is_none().then_some(at));
                let tag = if tokens[at].kind() == TokenKind::Unit { Tag::Propn } else { tag };
                nodes[at] = Node { tag, head, relation, ..nodes[at] };
            }
        }
        // What was set aside leans on the word before it, which keeps the tree projective.
        let mut later = shown.iter().copied().peekable();
        let mut neighbour = later.peek().copied();
        for (at, node) in nodes.iter_mut().enumerate() {
            match later.next_if_eq(&at) {
                Some(_) => neighbour = Some(at),
                None => node.head = neighbour,
            }
        }
        Tree::new(nodes).expect("the decoder gives each piece one root and no cycle")
    }
}

/// Marks and a quoter's brackets are outside the grammar, and the treebanks have almost none.
fn is_aside(token: &Token<'_>) -> bool {
    token.kind() == TokenKind::Mark || matches!(token.text(), "[" | "]")
}

fn aside(token: Token<'_>) -> Node<'_> {
    let (tag, relation) = match token.kind() {
        TokenKind::Mark => (Tag::X, Relation::Dep),
        _ => (Tag::Punct, Relation::Punct),
    };
    Node { token, tag, head: None, relation, lemma: None }
}

/// Cuts after the strongest punctuation in the later part of the longest piece.
fn piece_length(shown: &[usize], tokens: &[Token<'_>]) -> usize {
    if shown.len() <= LONGEST_PIECE {
        return shown.len();
    }
    let strength = |length: &usize| match tokens[shown[length - 1]].text() {
        ";" | "." => 3,
        ":" => 2,
        "," => 1,
        _ => 0,
    };
    (LONGEST_PIECE / 3..=LONGEST_PIECE).max_by_key(strength).unwrap_or(LONGEST_PIECE)
}
