//! Finds the offsets at which a citation can start, 64 bytes at a time and without branches.

const BLOCK: usize = 64;
/// A block, with one byte before it and two after.
const WINDOW: usize = BLOCK + 3;

/// Visits each number, capitalised word, § and ¶, and each word that starts like "id", "ibid",
/// "section", "subsection", "supra", "title", "article" or "amendment".
#[inline]
pub(super) fn for_each(text: &[u8], mut visit: impl FnMut(usize)) {
    for base in (0..text.len()).step_by(BLOCK) {
        let inner = base.checked_sub(1).and_then(|start| text[start..].first_chunk());
        let mut mask = match inner {
            Some(window) => mask(window),
            None => mask(&padded(text, base)),
        };
        while mask != 0 {
            visit(base + mask.trailing_zeros() as usize);
            mask &= mask - 1;
        }
    }
}

fn padded(text: &[u8], base: usize) -> [u8; WINDOW] {
    std::array::from_fn(|i| text.get((base + i).wrapping_sub(1)).copied().unwrap_or(0))
}

/// `&` and `|` in place of `&&` and `||` let the compiler vectorise the loop.
#[inline(never)]
fn mask(window: &[u8; WINDOW]) -> u64 {
    let mut flags = [0u8; BLOCK];
    for (i, flag) in flags.iter_mut().enumerate() {
        let (before, a, b, c) = (window[i], window[i + 1], window[i + 2], window[i + 3]);
        let digit = |byte: u8| byte.wrapping_sub(b'0') < 10;
        let in_word = ((before | 0x20).wrapping_sub(b'a') < 26) | digit(before);
        let starts = |word: &[u8; 3]| (a == word[0]) & (b == word[1]) & (c == word[2]);
        let keyword = ((a == b'i') & ((b == b'd') | (b == b'b')))
            | starts(b"sec")
            | starts(b"sup")
            | starts(b"sub")
            | starts(b"tit")
            | starts(b"art")
            | starts(b"ame");
        let number = digit(a) & (!in_word | (before == b'l') | (before == b'e'));
        let sign = (a == 0xC2) & ((b == 0xA7) | (b == 0xB6));
        *flag = u8::from((!in_word & ((a.wrapping_sub(b'A') < 26) | keyword)) | number | sign);
    }
    // The product gathers the low bit of each of eight bytes into the top byte.
    let gather =
        |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |mask, bytes| mask << 8 | gather(bytes))
}
