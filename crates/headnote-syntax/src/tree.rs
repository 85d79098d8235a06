//! A parsed sentence.

use std::borrow::Cow;
use std::fmt;
use std::iter::successors;
use std::ops::Range;

use headnote_text::{Token, WordClass, lemma_as};

use crate::{Relation, Tag};

/// What a parser says of one token.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node<'a> {
    /// The token.
    pub token: Token<'a>,
    /// Its part of speech.
    pub tag: Tag,
    /// The index of its head, from 0; `None` for the root.
    pub head: Option<usize>,
    /// How it depends on its head.
    pub relation: Relation,
    /// Its lemma; `None` derives one from the token and the tag.
    pub lemma: Option<&'a str>,
}

/// Why nodes do not form a tree.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TreeError {
    /// A head is not among the nodes.
    #[error("the head of word {} is not in the sentence", .0 + 1)]
    MissingHead(usize),
    /// There is no root, or there are several.
    #[error("a sentence needs one root, and this has {0}")]
    Roots(usize),
    /// Some words head each other.
    #[error("the heads form a cycle")]
    Cycle,
}

/// A dependency tree: one root, and a head for every other word. It may be empty.
///
/// ```
/// use headnote_syntax::{EmbeddedParser, Parser, Relation};
///
/// let tree = EmbeddedParser::new().parse("The court denied the motion.");
/// let root = tree.root().unwrap();
/// assert_eq!(root.lemma(), "deny");
/// assert_eq!(root.child(Relation::Obj).unwrap().text(), "motion");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tree<'a> {
    nodes: Vec<Node<'a>>,
    links: Vec<Links>,
    root: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Links {
    first_child: Option<usize>,
    next_sibling: Option<usize>,
    depth: usize,
    subtree: Range<usize>,
}

impl<'a> Tree<'a> {
    /// Checks that `nodes` form one tree.
    pub fn new(nodes: Vec<Node<'a>>) -> Result<Self, TreeError> {
        let mut links: Vec<_> =
            (0..nodes.len()).map(|at| Links { subtree: at..at + 1, ..Links::default() }).collect();
        let mut top_down = Vec::with_capacity(nodes.len());
        for (at, node) in nodes.iter().enumerate().rev() {
            match node.head {
                Some(head) => {
                    let head = links.get_mut(head).ok_or(TreeError::MissingHead(at))?;
                    links[at].next_sibling = head.first_child.replace(at);
                }
                None => top_down.push(at),
            }
        }
        if top_down.len() != 1 && !nodes.is_empty() {
            return Err(TreeError::Roots(top_down.len()));
        }
        let mut visited = 0;
        while let Some(&head) = top_down.get(visited) {
            let mut next = links[head].first_child;
            while let Some(child) = next {
                links[child].depth = links[head].depth + 1;
                top_down.push(child);
                next = links[child].next_sibling;
            }
            visited += 1;
        }
        if top_down.len() != nodes.len() {
            return Err(TreeError::Cycle);
        }
        for &at in top_down.iter().rev() {
            if let Some(head) = nodes[at].head {
                let (below, above) = (links[at].subtree.clone(), &mut links[head].subtree);
                *above = above.start.min(below.start)..above.end.max(below.end);
            }
        }
        Ok(Tree { nodes, links, root: top_down.first().copied() })
    }

    /// The number of tokens, punctuation included.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether there are no tokens.
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// The word at `index`, from 0.
    pub fn get(&self, index: usize) -> Option<Word<'_>> {
        (index < self.len()).then_some(Word { tree: self, index })
    }

    /// The head of the sentence.
    pub fn root(&self) -> Option<Word<'_>> {
        self.get(self.root?)
    }

    /// The words in order.
    pub fn words(&self) -> impl DoubleEndedIterator<Item = Word<'_>> + ExactSizeIterator + Clone {
        (0..self.len()).map(|index| Word { tree: self, index })
    }

    /// The words that overlap the bytes `span`.
    pub fn words_in(&self, span: Range<usize>) -> impl Iterator<Item = Word<'_>> + Clone {
        let first = self.nodes.partition_point(|node| node.token.span().end <= span.start);
        let later = (first..self.len()).map(|index| Word { tree: self, index });
        later.take_while(move |word| word.span().start < span.end)
    }

    /// The shallowest word that overlaps the bytes `span`; the last one, if several tie.
    pub fn head_of(&self, span: Range<usize>) -> Option<Word<'_>> {
        let words = self.words_in(span);
        words.min_by_key(|word| (!word.counts_as_word(), word.depth(), usize::MAX - word.index))
    }

    /// The share of the sentence's words that lie deeper than the term at the bytes `span`.
    ///
    /// Punctuation and marks do not count, and a term of several words is as deep as its
    /// shallowest. `None` if no token overlaps `span`.
    ///
    /// ```
    /// use headnote_syntax::{EmbeddedParser, Parser};
    ///
    /// let tree = EmbeddedParser::new().parse("The court denied the motion.");
    /// assert_eq!(tree.depth_ratio(4..9), Some(0.4)); // both articles lie below "court"
    /// ```
    pub fn depth_ratio(&self, span: Range<usize>) -> Option<f64> {
        let depth = self.head_of(span)?.depth();
        let words = self.words().filter(Word::counts_as_word);
        let deeper = words.clone().filter(|word| word.depth() > depth).count();
        Some(deeper as f64 / words.count().max(1) as f64)
    }
}

/// One word a line, indented under its head.
impl fmt::Display for Tree<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Past this depth the lines stop moving right, so that output stays linear in size.
        const DEEPEST_INDENT: usize = 40;
        let mut pending: Vec<_> = self.root().into_iter().collect();
        let mut open_branches = Vec::new();
        while let Some(word) = pending.pop() {
            open_branches.truncate(word.depth().saturating_sub(1));
            for &is_open in open_branches.iter().take(DEEPEST_INDENT) {
                f.write_str(if is_open { "│  " } else { "   " })?;
            }
            if word.depth() > 0 {
                let has_sibling = self.links[word.index].next_sibling.is_some();
                f.write_str(if has_sibling { "├─ " } else { "└─ " })?;
                open_branches.push(has_sibling);
            }
            writeln!(f, "{} {} {}", one_line(word.text()), word.tag(), word.relation())?;
            let first_child = pending.len();
            pending.extend(word.children());
            pending[first_child..].reverse();
        }
        Ok(())
    }
}

/// `text` with each run of white space or control characters as one space.
pub(crate) fn one_line(text: &str) -> Cow<'_, str> {
    let is_gap = |c: char| c.is_whitespace() || c.is_control();
    if !text.contains(is_gap) {
        return text.into();
    }
    let parts: Vec<_> = text.split(is_gap).filter(|part| !part.is_empty()).collect();
    if parts.is_empty() { "\u{fffd}".into() } else { parts.join(" ").into() }
}

/// A view of one token in a [`Tree`].
#[derive(Clone, Copy)]
pub struct Word<'t> {
    tree: &'t Tree<'t>,
    index: usize,
}

impl<'t> Word<'t> {
    fn node(&self) -> &'t Node<'t> {
        &self.tree.nodes[self.index]
    }

    fn counts_as_word(&self) -> bool {
        self.tag() != Tag::Punct && self.token().kind() != headnote_text::TokenKind::Mark
    }

    /// Its position in the sentence, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The token.
    pub fn token(&self) -> Token<'t> {
        self.node().token
    }

    /// The token as written.
    pub fn text(&self) -> &'t str {
        self.token().text()
    }

    /// Its bytes in the parsed text.
    pub fn span(&self) -> Range<usize> {
        self.token().span()
    }

    /// Its part of speech.
    pub fn tag(&self) -> Tag {
        self.node().tag
    }

    /// How it depends on its head.
    pub fn relation(&self) -> Relation {
        self.node().relation
    }

    /// Its dictionary form: in lower case, except for names.
    pub fn lemma(&self) -> Cow<'t, str> {
        if let Some(given) = self.node().lemma {
            return given.into();
        }
        let form = self.token().clean();
        let class = match (self.tag(), &*form) {
            (Tag::Part, "n't" | "N'T") => return "not".into(),
            (Tag::Aux | Tag::Verb, "'s" | "'re" | "'m") => return "be".into(),
            (Tag::Aux | Tag::Verb, "'ve") => return "have".into(),
            (Tag::Aux, "'ll" | "wo") => return "will".into(),
            (Tag::Aux, "ca") => return "can".into(),
            (Tag::Propn | Tag::Punct | Tag::Sym | Tag::X, _) | (Tag::Pron, "I") => return form,
            (Tag::Noun, _) => WordClass::Noun,
            (Tag::Verb | Tag::Aux, _) => WordClass::Verb,
            (Tag::Adj, _) => WordClass::Adjective,
            _ => return form.to_lowercase().into(),
        };
        match form {
            Cow::Borrowed(form) => lemma_as(form, class),
            Cow::Owned(form) => lemma_as(&form, class).into_owned().into(),
        }
    }

    /// The word that it depends on; `None` for the root.
    pub fn head(&self) -> Option<Word<'t>> {
        self.tree.get(self.node().head?)
    }

    /// The words that depend on it, in order.
    pub fn children(&self) -> impl Iterator<Item = Word<'t>> + use<'t> {
        let tree = self.tree;
        successors(tree.links[self.index].first_child, |&child| tree.links[child].next_sibling)
            .map(move |index| Word { tree, index })
    }

    /// Its first child in `relation`.
    pub fn child(&self, relation: Relation) -> Option<Word<'t>> {
        self.children().find(|child| child.relation() == relation)
    }

    /// Its head, its head's head, and so on up to the root.
    pub fn ancestors(&self) -> impl Iterator<Item = Word<'t>> + use<'t> {
        successors(self.head(), Word::head)
    }

    /// The number of arcs between it and the root.
    pub fn depth(&self) -> usize {
        self.tree.links[self.index].depth
    }

    /// The indices from the first to the last word of its subtree.
    pub fn subtree(&self) -> Range<usize> {
        self.tree.links[self.index].subtree.clone()
    }

    /// The bytes from the first to the last word of its subtree.
    pub fn subtree_span(&self) -> Range<usize> {
        let (words, nodes) = (self.subtree(), &self.tree.nodes);
        nodes[words.start].token.span().start..nodes[words.end - 1].token.span().end
    }

    /// The words from this one to `other` through the tree, both included.
    /// Empty if `other` is in another tree.
    pub fn path_to(&self, other: Word<'t>) -> Vec<Word<'t>> {
        let (mut up, mut down) = (Vec::new(), Vec::new());
        let (mut from, mut to) = (*self, other);
        while from != to {
            let (side, deeper) = if from.depth() >= to.depth() {
                (&mut up, &mut from)
            } else {
                (&mut down, &mut to)
            };
            side.push(*deeper);
            let Some(head) = deeper.head() else { return Vec::new() };
            *deeper = head;
        }
        up.into_iter().chain([from]).chain(down.into_iter().rev()).collect()
    }
}

impl PartialEq for Word<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.tree, other.tree) && self.index == other.index
    }
}

impl Eq for Word<'_> {}

impl fmt::Debug for Word<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{:?}", self.index, self.text())
    }
}
