//! Reads one set a line, Solr synonym files and WordNet's database.

use std::fs;
use std::path::Path;
use std::str::FromStr;

use crate::{Error, Problem, SynonymSet, Thesaurus};

type Sets = Result<Vec<SynonymSet>, Problem>;

impl Thesaurus {
    /// Reads WordNet's `dict` folder, or a UTF-8 file as [`Thesaurus::from_text`] does.
    ///
    /// ```no_run
    /// let ours = headnote_thesaurus::Thesaurus::open("synonyms.txt")?;
    /// # Ok::<(), headnote_thesaurus::Error>(())
    /// ```
    pub fn open(path: impl AsRef<Path>) -> Result<Thesaurus, Error> {
        let path = path.as_ref();
        if path.is_dir() {
            let mut all = Thesaurus::default();
            for name in ["data.noun", "data.verb", "data.adj", "data.adv"] {
                all = all.merge(&read_file(&path.join(name), Thesaurus::from_wordnet)?);
            }
            return Ok(all);
        }
        read_file(path, Thesaurus::from_text)
    }

    /// Reads one set a line, or a Solr synonym file.
    ///
    /// The text is Solr's if a line that is no comment has a `=>` or a backslash. Without those, a
    /// Solr file is a file of one set a line.
    ///
    /// ```
    /// for text in ["pledge; vow", "pledge => vow"] {
    ///     assert_eq!(headnote_thesaurus::Thesaurus::from_text(text)?.synonyms("vow"), ["pledge"]);
    /// }
    /// # Ok::<(), headnote_thesaurus::Error>(())
    /// ```
    pub fn from_text(text: &str) -> Result<Thesaurus, Error> {
        if lines(text).any(|(_, line)| line.contains("=>") || line.contains('\\')) {
            Thesaurus::from_solr(text)
        } else {
            text.parse()
        }
    }

    /// Reads a Solr synonym file.
    ///
    /// Sets have no direction, so `a, b => c` becomes the sets `a, c` and `b, c`. A line that
    /// links a term only to itself is skipped.
    ///
    /// ```
    /// let solr = headnote_thesaurus::Thesaurus::from_solr("nda, cda => secrecy agreement")?;
    /// assert_eq!(solr.synonyms("NDAs"), ["secrecy agreement"]);
    /// # Ok::<(), headnote_thesaurus::Error>(())
    /// ```
    pub fn from_solr(text: &str) -> Result<Thesaurus, Error> {
        read(text, solr_line)
    }

    /// Reads one of WordNet's `data.*` files: a set for each synset of two or more words.
    ///
    /// ```
    /// let line = "00000042 04 n 02 lawsuit 0 legal_action 0 000 | a dispute in court";
    /// let wordnet = headnote_thesaurus::Thesaurus::from_wordnet(line)?;
    /// assert_eq!(wordnet.synonyms("lawsuit"), ["legal action"]);
    /// # Ok::<(), headnote_thesaurus::Error>(())
    /// ```
    pub fn from_wordnet(text: &str) -> Result<Thesaurus, Error> {
        read(text, wordnet_line)
    }
}

/// Reads one set a line, its terms separated by commas, semicolons or tabs. A line that starts
/// with `#` is a comment.
impl FromStr for Thesaurus {
    type Err = Error;

    fn from_str(text: &str) -> Result<Thesaurus, Error> {
        read(text, plain_line)
    }
}

fn read_file(path: &Path, parse: fn(&str) -> Result<Thesaurus, Error>) -> Result<Thesaurus, Error> {
    let text = fs::read_to_string(path).map_err(|cause| Error::Io { path: path.into(), cause })?;
    parse(&text).map_err(|error| match error {
        Error::Line { line, problem, .. } => Error::Line { path: Some(path.into()), line, problem },
        other => other,
    })
}

/// The numbered lines that are neither blank nor comments.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines).filter(|(_, line)| {
        let start = line.trim_start_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
        !start.is_empty() && !start.starts_with('#')
    })
}

fn read(text: &str, read_line: fn(&str) -> Sets) -> Result<Thesaurus, Error> {
    let mut sets = Vec::new();
    for (line, text) in lines(text) {
        sets.extend(read_line(text).map_err(|problem| Error::Line {
            path: None,
            line,
            problem,
        })?);
    }
    Ok(sets.into_iter().collect())
}

fn plain_line(line: &str) -> Sets {
    if line.contains("=>") {
        return Err(Problem::UnexpectedMapping);
    }
    let line = line.split_once(" # ").map_or(line, |(terms, _comment)| terms);
    let terms = line.split([',', ';', '\t']).map(|term| term.trim().trim_matches(['"', '“', '”']));
    Ok(vec![SynonymSet::new(terms)?])
}

/// The set of these terms, or none if there is only one.
fn set_if_several(terms: impl IntoIterator<Item: AsRef<str>>) -> Sets {
    match SynonymSet::new(terms) {
        Err(Problem::TooFewTerms) => Ok(Vec::new()),
        set => Ok(vec![set?]),
    }
}

fn solr_line(line: &str) -> Sets {
    let (mut sides, mut terms, mut term) = (Vec::new(), Vec::new(), String::new());
    let mut letters = line.chars().peekable();
    loop {
        let letter = letters.next();
        let ends_side = letter.is_none_or(|c| c == '=' && letters.next_if_eq(&'>').is_some());
        if ends_side || letter == Some(',') {
            terms.extend(Some(std::mem::take(&mut term)).filter(|term| !term.trim().is_empty()));
        } else {
            term.extend(if letter == Some('\\') { letters.next() } else { letter });
        }
        if ends_side {
            sides.push(std::mem::take(&mut terms));
        }
        if letter.is_none() {
            break;
        }
    }
    match &sides[..] {
        [terms] => set_if_several(terms),
        [from, to] if !from.is_empty() && !to.is_empty() => {
            if from.len().min(to.len()) > crate::error::MAX_MAPPING_SIDE {
                return Err(Problem::MappingTooLarge);
            }
            let sets = from.iter().map(|term| set_if_several([term].into_iter().chain(to)));
            Ok(sets.collect::<Result<Vec<_>, _>>()?.concat())
        }
        _ => Err(Problem::BadMapping),
    }
}

fn wordnet_line(line: &str) -> Sets {
    // The licence at the top of each file is indented.
    if line.starts_with("  ") {
        return Ok(Vec::new());
    }
    let fields: Vec<_> = line.split(' ').take_while(|field| *field != "|").collect();
    let [_, _, "n" | "v" | "a" | "s" | "r", count, rest @ ..] = &fields[..] else {
        return Err(Problem::BadSynset);
    };
    let count = u8::from_str_radix(count, 16).map_err(|_| Problem::BadSynset)?;
    let words = rest.get(..2 * usize::from(count)).ok_or(Problem::BadSynset)?.iter().step_by(2);
    // An adjective may carry its position, as in "galore(ip)".
    set_if_several(words.map(|word| word.split('(').next().unwrap_or(word).replace('_', " ")))
}
