//! HTML, DOCX, PDF and paged text.
#![cfg(feature = "all-formats")]

mod common;

use std::fmt::Write as _;
use std::io::{Cursor, Write as _};

use common::*;
use serde_json::json;

const PAGE: &str = r##"<!DOCTYPE html><title>Harlow</title><script>if (a < b) write("<p>x")</script>
<nav><a href="/">Home</a></nav><h1>United States <i>v.</i> Harlow</h1>
<p>A sled is
   no <span class="star-pagination">*102</span> ve<b>hi</b>cle under &sect;&nbsp;9901.<sup><a href="#fn1">[1]</a></sup> We
<span class="footnote">See the 2<sup>nd</sup> brief.</span> affirm.<p>&nbsp;<p>So ordered.
<table><tr><td>Costs<td>$5</table>"##;

#[test]
fn a_web_page_has_one_paragraph_a_line() {
    let expected = "United States v. Harlow\nA sled is no vehicle under §\u{a0}9901.[1] We affirm.\nSo ordered.\nCosts $5\nSee the 2nd brief.\n";
    assert_eq!(texts("x.html", PAGE), [expected]);
    assert_eq!(texts("x", PAGE), [expected]);
    assert_eq!(texts("x.htm", "<div>".repeat(50_000) + "<nav>Never closed."), ["Never closed.\n"]);
    assert_refused("x.html", "<script>load()</script>", "no text");
}

#[test]
fn indented_xml_gains_no_spaces() {
    let xml = "<opinion><p>\n  It held (\n  <em>\n  id.\n  </em>\n  ).\n  <a class=\"footnote\">\n  1\n  </a>\n </p>\
        <div class=\"footnote\"><a class=\"footnote\">\n 1\n </a>\n<p>\n . A note.\n</p></div>\
        <footnote label=\"2\"><p>. Another.</p></footnote></opinion>";
    assert_eq!(texts("x.xml", xml), ["It held (id.).[1]\n[1] A note.\n[2] Another.\n"]);
    let cited = "<pre class=\"inline\">See </pre><span>1 <span>U.S.</span> 2\n</span><pre class=\"inline\">(1801),\nand</pre>";
    assert_eq!(texts("x.html", cited), ["See 1 U.S. 2\n(1801),\nand\n"]);
}

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(xml.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_word_document_reads_as_it_prints() {
    let body = r#"<w:body><w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Rod &amp; re</w:t></w:r>
        <w:del><w:r><w:delText>al</w:delText></w:r></w:del><w:ins><w:r><w:t>el</w:t></w:r></w:ins>
        <w:r><w:footnoteReference w:id="5"/><w:tab/></w:r><w:r><w:rPr><w:vanish/></w:rPr><w:t>draft</w:t></w:r>
        <w:r><w:t>are gear.</w:t></w:r></w:p><w:p/><w:p><w:r><w:t>Affirmed.</w:t></w:r></w:p></w:body>"#;
    let notes = r#"<w:footnotes><w:footnote w:id="0"><w:p><w:r><w:t>---</w:t></w:r></w:p></w:footnote>
        <w:footnote w:id="5"><w:p><w:r><w:t> &#167; 2.</w:t></w:r></w:p></w:footnote></w:footnotes>"#;
    let file = zipped(&[("word/document.xml", body), ("word/footnotes.xml", notes)]);
    assert_eq!(texts("x.docx", &file), ["Rod & reel[1] are gear.\nAffirmed.\n[1] § 2.\n"]);
    assert_refused("x.docx", &file[..200], "damaged");
    assert_refused("x.docx", zipped(&[("word/document.xml", &"<a>".repeat(999))]), "limit of 256");
    assert_refused("x.zip", zipped(&[("a.txt", "")]), "unpack");
}

fn pdf(pages: &[String]) -> Vec<u8> {
    let kids: String = (0..pages.len()).map(|page| format!("{} 0 R ", 4 + 2 * page)).collect();
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        format!("<< /Type /Pages /Kids [{kids}] /Count {} >>", pages.len()),
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>"
            .to_owned(),
    ];
    for page in pages {
        let (contents, font) = (objects.len() + 2, "/Resources << /Font << /F 3 0 R >> >>");
        objects.push(format!("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] {font} /Contents {contents} 0 R >>"));
        objects.push(format!("<< /Length {} >>\nstream\n{page}\nendstream", page.len()));
    }
    let (mut file, mut table) = ("%PDF-1.4\n".to_owned(), "0000000000 65535 f \n".to_owned());
    for (object, number) in objects.iter().zip(1..) {
        writeln!(table, "{:010} 00000 n ", file.len()).unwrap();
        writeln!(file, "{number} 0 obj\n{object}\nendobj").unwrap();
    }
    let (size, start) = (objects.len() + 1, file.len());
    format!("{file}xref\n0 {size}\n{table}trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{start}\n%%EOF\n").into_bytes()
}

/// Draws lines downwards from `top`. Leading spaces indent.
fn set(left: u32, top: u32, size: u32, lines: &[&str]) -> String {
    let line = |(text, row)| {
        format!("BT /F {size} Tf {left} {} Td ({text}) Tj ET\n", top - row * (size + 2))
    };
    lines.iter().zip(0..).map(line).collect()
}

const FIRST: [&str; 6] = [
    "    Harlow drove a sled across the",
    "refuge, and a warden cited him. He",
    "appeals.",
    "    The statute bars any motor ve-",
    "hicle from the land that Congress",
    "set aside, and the word reaches the",
];
const SECOND: [&str; 6] = [
    "Snow Cat that he drove there, for",
    "it has an engine and carries people",
    "over the ground. Its well-",
    "worn tracks change nothing at all.",
    "    We have weighed the rest of his",
    "claims, and we affirm.",
];

fn expected(notes: &str) -> [String; 1] {
    [format!(
        "Harlow drove a sled across the refuge, and a warden cited him. He appeals.\n\
        The statute bars any motor vehicle from the land that Congress set aside, and the word reaches \
        the Snow Cat that he drove there, for it has an engine and carries people over the ground. \
        Its well-worn tracks change nothing at all.\n\
        We have weighed the rest of his claims, and we affirm.\n{notes}"
    )]
}

/// Two pages, each with what `decorate` draws for its number.
fn pages(decorate: impl Fn(u32) -> String) -> Vec<String> {
    [FIRST, SECOND]
        .iter()
        .zip(1..)
        .map(|(lines, page)| set(90, 700, 12, lines) + &decorate(page))
        .collect()
}

#[test]
fn heads_and_page_numbers_stay_out_of_sentences() {
    let furniture: [&dyn Fn(u32) -> String; 5] = [
        &|_| String::new(),
        &|page| set(200, 40, 12, &[&format!("- {page} -")]),
        &|page| {
            set(
                90,
                760,
                9,
                &[&format!("Case 1:31-cv-7 Filed 04/02/31 Page {page} of 2 PageID {}", page + 80)],
            )
        },
        &|page| {
            if page == 2 {
                set(90, 740, 12, &["2     UNITED STATES v. HARLOW"])
            } else {
                String::new()
            }
        },
        &|_| {
            (1..=28).map(|number| set(50, 724 - 24 * number, 12, &[&number.to_string()])).collect()
        },
    ];
    for decorate in furniture {
        assert_eq!(texts("x.pdf", pdf(&pages(decorate))), expected(""));
    }
}

#[test]
fn footnotes_follow_the_text() {
    let notes =
        expected("[1] The warden saw it from a ridge, and later found the sled in a barn.\n");
    for size in [9, 12] {
        let note = |page| {
            let rule = "90 590 100 0.5 re f\n".to_owned();
            match page {
                1 => {
                    rule + &set(90, 574, 7, &["1"])
                        + &set(98, 570, size, &["The warden saw it from a ridge,"])
                }
                _ => rule + &set(90, 570, size, &["and later found the sled in a barn."]),
            }
        };
        assert_eq!(texts("x.pdf", pdf(&pages(note))), notes);
    }
    let (first, second) = (FIRST.join("\n"), SECOND.join("\n"));
    let plain = format!(
        "{first}\n\n\n  1\n  The warden saw it from a ridge,\n\n          1\n\x0cNo. 31-7    U.S. v. Harlow    Page 2\n\n\
        {second}\n\n\nand later found the sled in a barn.\n\n          2\n"
    );
    assert_eq!(texts("x.json", json!({"plain_text": plain}).to_string()), notes);
    let marked = json!({"plain_text": plain.replace("appeals.", "appeals. 1")});
    assert!(texts("x.json", marked.to_string())[0].contains("He appeals.[1]\n"));
    assert_eq!(texts("x.txt", &plain), [&*plain]);
}

#[test]
fn columns_are_read_in_turn() {
    let page = set(40, 700, 12, &FIRST) + &set(320, 700, 12, &SECOND);
    assert_eq!(texts("x.pdf", pdf(&[page])), expected(""));
}

#[test]
fn a_scan_says_so() {
    let image = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI Q\n".to_owned();
    let stamp = set(90, 760, 9, &["Case 1:31-cv-7 Filed 04/02/31"]);
    assert_refused("x.pdf", pdf(&[image.clone() + &stamp]), "scan");
    assert_eq!(texts("x.pdf", pdf(&pages(|_| image.clone()))), expected(""));
    let (found, errors) =
        read("x.pdf", pdf(&[set(90, 700, 12, &FIRST), image.clone(), image.clone()]));
    assert!(found.len() == 1 && errors[0].contains("2 of the PDF's 3 pages are scans"));
    assert_refused("x.pdf", pdf(&[image]), "scan");
    assert_refused("x.pdf", &pdf(&pages(|_| String::new()))[..900], "damaged");
    assert_refused("x.pdf", "We affirm.", "not a PDF");
}

#[test]
fn a_damaged_file_gives_one_result() {
    let paged = json!({"plain_text": format!("{}\n\n1 A.\x0c2\n\n{}", FIRST.join("\n"), SECOND.join("\n"))});
    let file = pdf(&pages(|page| set(200, 40, 9, &[&page.to_string()])));
    for (name, sound) in
        [("x.pdf", file), ("x.html", PAGE.into()), ("x.jsonl", paged.to_string().into())]
    {
        for bytes in damaged(&sound, 300).filter(|bytes| !bytes.is_empty()) {
            let (found, errors) = read(name, bytes);
            assert_eq!(found.len() + errors.len(), 1);
        }
    }
}

#[test]
fn a_numbered_heading_is_no_footnote() {
    let first =
        set(90, 700, 12, &FIRST[..3]) + &set(90, 640, 12, &["1"]) + &set(90, 610, 12, &FIRST[3..]);
    let [text] = expected("");
    assert_eq!(
        texts("x.pdf", pdf(&[first, set(90, 700, 12, &SECOND)])),
        [text.replace("appeals.", "appeals.\n1")]
    );
}
