//! One tree for Tiled's files, whether they are XML or JSON.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::str::FromStr;

use quick_xml::escape::escape;
use roxmltree::{Document, Node};

use crate::diagnostic::{Diagnostic, Result};

/// Every reader recurses into groups and properties.
const DEEPEST: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Element {
    pub tag: String,
    pub attributes: BTreeMap<String, String>,
    pub children: Vec<Element>,
    pub text: String,
}

pub fn parse_xml(xml: &str) -> Result<Document<'_>> {
    // Old versions of Tiled write a DOCTYPE, but none writes entities, which can expand without bound.
    if let Some(at) = xml.find("<!ENTITY") {
        let error = Diagnostic::error("this file declares an XML entity").at(xml.as_bytes(), at..at + 8);
        return Err(error.help("write its text in the places that use it").into());
    }
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..roxmltree::ParsingOptions::default() };
    Document::parse_with_options(xml, options).map_err(|why| Diagnostic::damaged("Tiled file", why).into())
}

impl Element {
    pub fn new(tag: &str) -> Self {
        Self { tag: tag.to_owned(), ..Self::default() }
    }

    pub fn from_xml(xml: &str) -> Result<Self> {
        Self::from_node(parse_xml(xml.trim_start())?.root_element(), 0)
    }

    fn from_node(node: Node, depth: usize) -> Result<Self> {
        let tag = node.tag_name().name();
        if depth > DEEPEST {
            let name = node.attribute("name").unwrap_or_default();
            let error = Diagnostic::error(format!("the {tag} `{name}` is nested more than {DEEPEST} deep"));
            return Err(error.help("move it out of some of its groups").into());
        }
        let children = node.children().filter(Node::is_element).map(|child| Self::from_node(child, depth + 1));
        Ok(Self {
            tag: tag.to_owned(),
            attributes: node.attributes().map(|own| (own.name().to_owned(), own.value().to_owned())).collect(),
            children: children.collect::<Result<_>>()?,
            text: node.children().filter(Node::is_text).filter_map(|child| child.text()).collect(),
        })
    }

    /// Empty if it is not there.
    pub fn get(&self, name: &str) -> &str {
        self.attributes.get(name).map_or("", String::as_str)
    }

    pub fn number<T: FromStr + Default>(&self, name: &str) -> T {
        self.get(name).parse().unwrap_or_default()
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.attributes.insert(name.to_owned(), value.to_string());
    }

    pub fn with(mut self, name: &str, value: Option<impl ToString>) -> Self {
        value.into_iter().for_each(|value| self.set(name, value));
        self
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    /// The `property` elements of its `properties`.
    pub fn properties(&self) -> impl Iterator<Item = &Self> {
        self.all("properties").flat_map(|properties| properties.all("property"))
    }
}

/// As XML.
impl Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_forbidden =
            |letter: char| letter < ' ' && !"\n\t".contains(letter) || "\u{FFFE}\u{FFFF}".contains(letter);
        let escaped = |text: &str| escape(&text.replace(is_forbidden, "")).into_owned();
        write!(f, "<{}", self.tag)?;
        for (name, value) in &self.attributes {
            write!(f, " {name}=\"{}\"", escaped(value).replace('\n', "&#10;"))?;
        }
        // The `tiled` crate leaves the end tag of some empty elements unread, and then takes it for the map's.
        if self.children.is_empty() && self.text.is_empty() {
            return f.write_str("/>");
        }
        write!(f, ">{}", escaped(&self.text))?;
        self.children.iter().try_for_each(|child| child.fmt(f))?;
        write!(f, "</{}>", self.tag)
    }
}
