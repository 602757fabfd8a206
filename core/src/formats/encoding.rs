//! A changed text goes back into its file in the encoding that it came in.

fn in_utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    "\u{FEFF}".encode_utf16().chain(text.encode_utf16()).flat_map(to_bytes).collect()
}

/// `new` in the encoding in which `bytes` are `old`. `None` if they are not that text, so that saving would lose something.
pub fn encoded_like(bytes: &[u8], old: &str, new: &str) -> Option<Vec<u8>> {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| ["\u{FEFF}", text].concat().into(),
        |text| in_utf16(text, u16::to_le_bytes),
        |text| in_utf16(text, u16::to_be_bytes),
    ];
    encodings.into_iter().find(|encode| encode(old) == bytes).map(|encode| encode(new))
}
