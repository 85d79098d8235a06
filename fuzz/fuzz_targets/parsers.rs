//! Feeds one of our parsers, named by `PARSER`, whatever libFuzzer makes up.
//!
//! `PARSER=citations cargo fuzz run --sanitizer none parsers`

#![no_main]

use std::sync::LazyLock;

use headnote::cite::{Extractor, Provision};
use headnote::factors::{Indexer, Markup};
use headnote::interpret::{Interpreter, Query, Ranker};
use headnote::syntax::conllu;
use headnote::text::{quotations, sentences, tokens};
use headnote::thesaurus::{Thesaurus, lemmas};
use headnote::{Document, Opinion};

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").expect("PARSER is set"));
static QUERY: LazyLock<Query> = LazyLock::new(|| Query::new("vehicle", "No vehicle.").unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = &*String::from_utf8_lossy(bytes);
    match PARSER.as_str() {
        "sentences" => split(text),
        "citations" => cite(text),
        "markup" => drop(Markup::new().read(Document::new("fuzz", text))),
        "conllu" => {
            conllu::read(text).flatten().flat_map(|sentence| sentence.tree()).for_each(|tree| {
                let written = conllu::write(&tree).to_string();
                assert!(
                    tree.to_string().lines().count() == tree.len()
                        && conllu::read(&written).count() == 1
                );
            })
        }
        "thesaurus" => {
            for thesaurus in
                [text.parse(), Thesaurus::from_solr(text), Thesaurus::from_wordnet(text)]
            {
                thesaurus.iter().for_each(|thesaurus| drop(thesaurus.expand(&lemmas(text))));
            }
        }
        "interpret" => drop(Interpreter::new().hits(&QUERY, &Document::new("fuzz", text))),
        "models" => open_model(bytes),
        other => panic!("no parser is called {other}"),
    }
});

fn split(text: &str) {
    let solid = |text: &str| text.split_whitespace().collect::<String>();
    assert_eq!(
        sentences(text).map(|sentence| solid(sentence.text())).collect::<String>(),
        solid(text)
    );
    assert_eq!(tokens(text).map(|token| solid(token.text())).collect::<String>(), solid(text));
    tokens(text).for_each(|token| drop(token.clean()));
    assert!(quotations(text).iter().all(|quotation| text.get(quotation.inner()).is_some()));
}

fn cite(text: &str) {
    for citation in Extractor::new().extract(text) {
        assert!(
            text.get(citation.full_span()).is_some() && text[citation.span()] == *citation.text()
        );
        drop(citation.to_string());
    }
    drop(text.parse::<Provision>().map(|provision| provision.to_string()));
}

/// Mends the checksum, or nothing would get past it.
fn open_model(bytes: &[u8]) {
    let Some(body) = bytes.get(12..) else { return };
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, [b"headnote", &crc32fast::hash(body).to_le_bytes()[..], body].concat())
        .unwrap();
    let document = Document::new("fuzz", "No other vehicle was secret.");
    if let Ok(ranker) = Ranker::load(&file) {
        Interpreter::with_ranker(ranker).hits(&QUERY, &document);
    }
    if let Ok(indexer) = Indexer::load(&file) {
        indexer.assign(&Opinion::new(&document));
    }
}
