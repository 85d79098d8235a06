//! Gathers what a page draws into pieces of text.

use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::kurbo::{Affine, BezPath, Shape};
use hayro_interpret::{
    BlendMode, ClipPath, Device, DrawMode, DrawProps, Image, ImageDrawProps, SoftMask,
};

use crate::pages::Line;

const UNITS_PER_EM: f32 = 1000.0;
/// The narrowest gap between words, in ems.
pub(super) const WORD_GAP: f32 = 0.15;
/// A wider gap than this may part two columns.
const PIECE_GAP: f32 = 0.8;

/// What one page draws.
#[derive(Default)]
pub(super) struct Sheet {
    /// Runs of text of one size on one baseline, by the quarter turns that set them upright.
    pub pieces: [Vec<Line>; 4],
    pub rules: Vec<Line>,
    pub is_pictured: bool,
    /// The glyphs whose letters are known, and the others.
    pub known: usize,
    pub unknown: usize,
    /// The bytes that may still be used, if any.
    pub room: Option<usize>,
}

impl Sheet {
    pub fn new(room: usize) -> Sheet {
        Sheet { room: Some(room), ..Sheet::default() }
    }

    fn spend(&mut self, bytes: usize) -> bool {
        self.room = self.room.and_then(|room| room.checked_sub(bytes));
        self.room.is_some()
    }

    fn add(&mut self, letters: &str, transform: Affine, advance: f32) {
        let [a, b, c, d, e, f] = transform.as_coeffs().map(|value| value as f32);
        let (turns, left, baseline, along, across, height) = match a.abs() >= b.abs() {
            true if a > 0.0 => (0, e, f, a, b, d),
            true => (2, -e, -f, -a, b, d),
            false if b > 0.0 => (1, f, -e, b, a, c),
            false => (3, -f, e, -b, a, c),
        };
        let (size, right) = (height.abs() * UNITS_PER_EM, left + advance * along);
        // Slanted text is a watermark.
        let is_sound = (left + right + baseline + size).is_finite() && size > 0.0;
        if !is_sound || across.abs() > 0.2 * along || !self.spend(letters.len()) {
            return;
        }
        let is_space = letters.trim().is_empty();
        if let Some(last) = self.pieces[turns].last_mut()
            && (last.baseline - baseline).abs() < 0.1 * size
            && (last.size - size).abs() < 0.05 * size
            && (-0.5 * size..PIECE_GAP * size).contains(&(left - last.right))
        {
            // Kerning can undo a space, so gaps alone part words, and a drawn space only helps.
            if is_space {
                last.text.push_str(if last.text.ends_with(' ') { "" } else { " " });
                return;
            }
            let gap = (left - last.right) / size;
            if last.text.ends_with(' ') && gap < 0.03 {
                last.text.pop();
            } else if !last.text.ends_with(' ') && gap > WORD_GAP {
                last.text.push(' ');
            }
            last.text += letters;
            last.right = right;
        } else if !is_space && self.spend(size_of::<Line>()) {
            self.pieces[turns].push(Line { text: letters.into(), left, right, baseline, size });
        }
    }
}

/// Ligatures as their letters, so that words can be found.
fn spelled(letter: char, buffer: &mut [u8; 4]) -> Option<&str> {
    Some(match letter {
        'ﬀ' => "ff",
        'ﬁ' => "fi",
        'ﬂ' => "fl",
        'ﬃ' => "ffi",
        'ﬄ' => "ffl",
        'ﬅ' | 'ﬆ' => "st",
        '\u{2010}' | '\u{2011}' => "-",
        _ if letter.is_whitespace() => " ",
        _ if letter.is_control() => return None,
        _ => letter.encode_utf8(buffer),
    })
}

impl Device<'_> for Sheet {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, '_>, props: DrawProps<'_>, _: &DrawMode) {
        for glyph in run.glyphs() {
            let (unicode, mut buffer) = (glyph.as_unicode(), [0; 4]);
            let letters = match &unicode {
                Some(BfString::Char(letter)) => spelled(*letter, &mut buffer),
                Some(BfString::String(letters)) => Some(letters.as_str()),
                None => None,
            };
            let advance = match &**glyph {
                Glyph::Outline(glyph) => glyph.advance_width(),
                Glyph::Type3(glyph) => glyph.advance_width(),
            };
            match letters {
                Some(" ") => {}
                Some(_) => self.known += 1,
                None => self.unknown += 1,
            }
            let (letters, advance) = (letters.unwrap_or("\u{fffd}"), advance.unwrap_or(500.0));
            self.add(letters, props.transform * glyph.transform(), advance);
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'_>, _: &DrawMode) {
        let bounds = props.transform.transform_rect_bbox(path.bounding_box());
        if bounds.height() < 2.0 && bounds.width() > 30.0 && self.spend(size_of::<Line>()) {
            let [left, right, baseline] = [bounds.x0, bounds.x1, bounds.y0].map(|at| at as f32);
            self.rules.push(Line { text: "———".into(), left, right, baseline, size: 0.0 });
        }
    }

    fn draw_image(&mut self, _: Image<'_, '_>, _: ImageDrawProps<'_>) {
        self.is_pictured = true;
    }

    fn push_clip_path(&mut self, _: &ClipPath) {}

    fn push_transparency_group(
        &mut self,
        _: f32,
        _: Option<SoftMask<'_>>,
        _: BlendMode,
        _: bool,
        _: bool,
    ) {
    }

    fn pop_clip(&mut self) {}

    fn pop_transparency_group(&mut self) {}
}
