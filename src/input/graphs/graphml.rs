//! GraphML (<http://graphml.graphdrawing.org/specification.html>).
//! No entity is expanded but XML's own.

use std::error::Error;

use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use rustc_hash::FxHashMap;

use super::{Nodes, Way};
use crate::input::{Found, Lines, MapError, Symbols};

pub fn signature(head: &str, _: &Symbols) -> bool {
    head.trim_start().starts_with('<') && head.contains("<graphml")
}

pub fn read(lines: &mut Lines, found: &mut Found) -> Result<(), MapError> {
    let text = &*lines.whole()?;
    let (mut reader, nodes) = (Reader::from_str(text), Nodes::new(found.notation));
    reader.config_mut().expand_empty_elements = true;
    let (names, open) = Default::default();
    let mut document = Document { nodes, way: None, names, default: None, open };
    loop {
        let at = reader.buffer_position() as usize;
        let outcome = match reader.read_event() {
            Ok(Event::Start(tag)) => document.begin(&tag, &mut reader),
            Ok(Event::End(_)) => document.end().map_err(Into::into),
            Ok(Event::Eof) if document.open.is_empty() => return document.nodes.finish(found),
            Ok(Event::Eof) => Err("a tag is not closed: is the file cut short?".into()),
            other => other.map(drop).map_err(Into::into),
        };
        outcome.map_err(|why| MapError::at_byte(text, at, why.source().unwrap_or(&*why)))?;
    }
}

struct Document {
    nodes: Nodes,
    /// The graph's default, once that has begun.
    way: Option<Way>,
    /// The name of the weight, by the id of each key that holds it.
    names: FxHashMap<String, String>,
    /// The name of the weight, and its value on an edge that gives none.
    default: Option<(String, String)>,
    /// The outermost first.
    open: Vec<Element>,
}

enum Element {
    Key { name: String },
    Edge { ends: [Option<String>; 2], way: Way },
    Other,
}

impl Document {
    fn begin(&mut self, tag: &BytesStart, rest: &mut Reader<&[u8]>) -> Result<(), Box<dyn Error>> {
        let get = |name| -> quick_xml::Result<_> {
            let value =
                |it: Attribute| it.normalized_value(XmlVersion::Implicit1_0).map(String::from);
            tag.try_get_attribute(name)?.map(value).transpose()
        };
        let (collector, mut element) = (&mut self.nodes.collector, Element::Other);
        match (tag.name().as_ref(), self.way, self.open.last()) {
            _ if self.open.len() == 100 => Err("the tags are nested too deeply")?,
            ("key", ..) if matches!(get("for")?.as_deref(), Some("edge" | "all") | None) => {
                if let Some((id, name)) = get("id")?.zip(get("attr.name")?) {
                    collector.offer(&name);
                    if collector.weighed.as_ref() == Some(&name) {
                        self.names.insert(id, name.clone());
                        element = Element::Key { name };
                    }
                }
            }
            ("default", _, Some(Element::Key { name })) => {
                self.default = Some((name.clone(), value(rest)?));
                return Ok(());
            }
            ("data", _, Some(Element::Edge { .. })) => {
                if let Some(name) = self.names.get(&get("key")?.unwrap_or_default()) {
                    return Ok(collector.set(name, &value(rest)?)?);
                }
            }
            ("graph", None, _) => {
                self.way = Some(Way::of(get("edgedefault")?.as_deref() == Some("directed")))
            }
            ("graph", ..) => Err("a file holds one graph, and this is a second, or a nested one")?,
            ("hyperedge", ..) => Err("a hyperedge is no edge of a graph")?,
            ("node", Some(_), _) => self.nodes.declare(get("id")?.as_deref(), None)?,
            ("edge", Some(usual), _) => {
                self.default.iter().try_for_each(|(name, text)| collector.set(name, text))?;
                let way = get("directed")?.map_or(usual, |it| Way::of(it == "true" || it == "1"));
                element = Element::Edge { ends: [get("source")?, get("target")?], way };
            }
            _ => {}
        }
        self.open.push(element);
        Ok(())
    }

    fn end(&mut self) -> Result<(), String> {
        let Some(Element::Edge { ends, way }) = self.open.pop() else { return Ok(()) };
        self.nodes.join(ends.each_ref().map(Option::as_deref), way)
    }
}

/// The text up to the next end tag. Other markup is left as `&`, so that `1&#50;` is no number.
fn value(rest: &mut Reader<&[u8]>) -> quick_xml::Result<String> {
    let mut text = String::new();
    loop {
        text += match &rest.read_event()? {
            Event::Text(more) => more,
            Event::CData(more) => more,
            Event::Comment(_) => "",
            Event::End(_) | Event::Eof => return Ok(text),
            _ => "&",
        };
    }
}
