//! JSON in which a value can be written only one way, whatever the order of its fields.

use std::cell::RefCell;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

use super::is_default;

/// Text being written, with no spaces, and with the members of each object in byte order.
///
/// Serde writes values straight into it, and each object is sorted as it closes. That is many times
/// quicker than building a tree to sort.
#[derive(Default)]
pub(crate) struct Canonical(RefCell<Draft>);

#[derive(Default)]
struct Draft {
    text: Vec<u8>,
    /// Where each member of the open objects starts. Each ends in a comma until its object closes.
    members: Vec<usize>,
    /// How many members came before each open object.
    objects: Vec<usize>,
    /// Room for sorting in.
    spans: Vec<(usize, usize)>,
}

impl Canonical {
    pub fn into_bytes(self) -> Vec<u8> {
        self.0.into_inner().text
    }

    /// A value that JSON cannot hold is written as `null`.
    pub fn value(&self, value: &(impl Serialize + ?Sized)) {
        let lengths = |it: &Draft| (it.text.len(), it.members.len(), it.objects.len());
        let (text, members, objects) = lengths(&self.0.borrow());
        if value.serialize(&mut serde_json::Serializer::with_formatter(self, self)).is_err() {
            let mut draft = self.0.borrow_mut();
            draft.members.truncate(members);
            draft.objects.truncate(objects);
            draft.text.splice(text.., *b"null");
        }
    }

    /// Text that is canonical already.
    pub fn verbatim(&self, text: &[u8]) {
        self.0.borrow_mut().text.extend_from_slice(text);
    }

    /// Writes one whole value, and adds its text to a copy.
    pub fn copying_to(&self, copy: &mut Vec<u8>, write_value: impl FnOnce()) {
        let start = self.0.borrow().text.len();
        write_value();
        copy.extend_from_slice(&self.0.borrow().text[start..]);
    }

    pub fn object(&self, write_members: impl FnOnce()) {
        self.open();
        write_members();
        self.close();
    }

    /// Its key needs no escapes.
    pub fn member(&self, key: &'static str, write_value: impl FnOnce()) {
        self.begin_member();
        for part in ["\"", key, "\":"] {
            self.verbatim(part.as_bytes());
        }
        write_value();
        self.push(b',');
    }

    /// A member with any key.
    pub fn entry(&self, key: &str, write_value: impl FnOnce()) {
        self.begin_member();
        self.value(key);
        self.push(b':');
        write_value();
        self.push(b',');
    }

    /// A member, unless its value is the default.
    pub fn field<T: Serialize + Default + PartialEq>(&self, key: &'static str, value: &T) {
        if !is_default(value) {
            self.member(key, || self.value(value));
        }
    }

    /// A member that is a list, unless it is empty.
    pub fn list<T>(
        &self,
        key: &'static str,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(T),
    ) {
        let mut items = items.into_iter();
        let Some(first) = items.next() else { return };
        self.member(key, || {
            self.push(b'[');
            write(first);
            for item in items {
                self.push(b',');
                write(item);
            }
            self.push(b']');
        });
    }

    #[inline]
    fn push(&self, byte: u8) {
        self.0.borrow_mut().text.push(byte);
    }

    fn open(&self) {
        let Draft { text, members, objects, .. } = &mut *self.0.borrow_mut();
        objects.push(members.len());
        text.push(b'{');
    }

    #[inline]
    fn begin_member(&self) {
        let Draft { text, members, .. } = &mut *self.0.borrow_mut();
        members.push(text.len());
    }

    fn close(&self) {
        let Draft { text, members, objects, spans } = &mut *self.0.borrow_mut();
        let (before, end) = (objects.pop().unwrap_or(0), text.len());
        if let Some(&first) = members.get(before) {
            members.push(end);
            spans.clear();
            spans.extend(members[before..].windows(2).map(|pair| (pair[0], pair[1])));
            members.truncate(before);
            if !spans.is_sorted_by_key(|&(from, to)| &text[from..to]) {
                spans.sort_unstable_by_key(|&(from, to)| &text[from..to]);
                spans.iter().for_each(|&(from, to)| text.extend_from_within(from..to));
                text.drain(first..end);
            }
            text.pop();
        }
        text.push(b'}');
    }
}

impl Write for &Canonical {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().text.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Formatter for &Canonical {
    fn begin_object<W: Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        self.open();
        Ok(())
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, _: &mut W, _: bool) -> io::Result<()> {
        self.begin_member();
        Ok(())
    }

    fn end_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b",")
    }

    fn end_object<W: Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        self.close();
        Ok(())
    }

    /// As its bits, since libraries differ, and change, in the digits that they print.
    fn write_f64<W: Write + ?Sized>(&mut self, out: &mut W, value: f64) -> io::Result<()> {
        self.write_u64(out, value.to_bits())
    }

    fn write_f32<W: Write + ?Sized>(&mut self, out: &mut W, value: f32) -> io::Result<()> {
        self.write_f64(out, value.into())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[derive(Serialize)]
    enum Sample {
        Outer { zed: Vec<Sample>, mid: BTreeMap<u8, &'static str>, able: f32 },
        Inner { b: (), a: BTreeMap<u8, u8> },
    }

    fn text(write: impl FnOnce(&Canonical)) -> String {
        let out = Canonical::default();
        write(&out);
        String::from_utf8(out.into_bytes()).unwrap()
    }

    #[test]
    fn members_are_sorted_at_every_depth() {
        let inner = || Sample::Inner { b: (), a: BTreeMap::new() };
        let mid = BTreeMap::from([(2, "},\"é\n"), (10, "")]);
        let expected = concat!(
            r#"{"Outer":{"able":4602678819172646912,"mid":{"10":"","2":"},\"é\n"},"#,
            r#""zed":[{"Inner":{"a":{},"b":null}},{"Inner":{"a":{},"b":null}}]}}"#
        );
        let sample = Sample::Outer { zed: vec![inner(), inner()], mid, able: 0.5 };
        assert_eq!(text(|out| out.value(&sample)), expected);
    }

    #[test]
    fn defaults_are_left_out_and_what_json_cannot_hold_spoils_nothing_else() {
        let written = text(|out| {
            out.object(|| {
                out.list("z", [1, 2], |it| out.value(&it));
                out.list("empty", [0; 0], |it| out.value(&it));
                out.field("unfit", &BTreeMap::from([((1, 2), 3)]));
                out.field("zero", &0);
                out.field("a", &true);
            });
        });
        assert_eq!(written, r#"{"a":true,"unfit":null,"z":[1,2]}"#);
    }
}
