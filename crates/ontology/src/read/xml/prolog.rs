//! What comes before the content of an XML document. quick-xml takes a DOCTYPE to end where its
//! angle brackets balance, even those in comments, so we read it ourselves.

use encoding_rs::Encoding;
use querent_settings::Mistake;
use quick_xml::Reader;
use quick_xml::events::Event;

use super::entities::{Declaration, Entities};

/// A declaration comes first and is short, so it is looked for in this many bytes.
const MAX_DECLARATION_BYTES: usize = 200;

pub struct Prolog<'a> {
    pub entities: Entities<'a>,
    pub root: Root,
}

/// The outermost element.
pub struct Root {
    pub name: String,
    pub offset: usize,
    /// Whether it names a resource, as a node of RDF/XML does.
    pub is_resource: bool,
    is_empty: bool,
}

pub fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = &bytes[..bytes.len().min(MAX_DECLARATION_BYTES)];
    let Event::Decl(declaration) = Reader::from_reader(start).read_event().ok()? else {
        return None;
    };
    // A declaration that can be read as bytes is not in UTF-16, whatever it says.
    Encoding::for_label(&declaration.encoding()?.ok()?).map(Encoding::output_encoding)
}

pub fn root(text: &str) -> Result<Root, Mistake> {
    Ok(Prolog::of(text)?.root)
}

impl<'a> Prolog<'a> {
    pub fn of(text: &'a str) -> Result<Self, Mistake> {
        let (markup, end) = grammar::prolog(text).map_err(|error| {
            let offset = error.location.offset;
            if offset == text.len() {
                return Mistake::new(offset, "the file is cut off");
            }
            Mistake::new(offset, format!("expected {}", error.expected))
        })?;

        let mut declarations = Vec::new();
        for markup in markup {
            match markup {
                Markup::Entity(declaration) => declarations.push(declaration),
                Markup::Unread { offset, what } => {
                    return Err(Mistake::new(offset, format!("{what} are not read")));
                }
                Markup::Other => {}
            }
        }
        Ok(Self { entities: Entities::new(declarations)?, root: Root::at(text, end)? })
    }
}

impl Root {
    /// The parsers accept a file that ends before its closing tag.
    pub fn check_closed(&self, text: &str) -> Result<(), Mistake> {
        let mut content = text.trim_end();
        while let Some(before) = without_last_remark(content) {
            content = before.trim_end();
        }

        let last_tag = content.strip_suffix('>').and_then(|rest| rest.rsplit_once("</"));
        if self.is_empty || last_tag.is_some_and(|(_, name)| name.trim_end() == self.name) {
            return Ok(());
        }
        let closing_tag = format!("</{}>", self.name);
        if let Some(start) = content.rfind(&closing_tag) {
            let cause = format!("only comments may follow {closing_tag}");
            return Err(Mistake::new(start + closing_tag.len(), cause));
        }
        let cause = format!("the file is cut off: it does not end with {closing_tag}");
        Err(Mistake::new(content.len(), cause))
    }

    fn at(text: &str, offset: usize) -> Result<Self, Mistake> {
        let event = Reader::from_str(&text[offset..]).read_event();
        let event = event.map_err(|error| Mistake::new(offset, error.to_string()))?;
        let (Event::Start(tag) | Event::Empty(tag)) = &event else {
            return Err(Mistake::new(offset, "expected an element"));
        };
        let mut keys = tag.attributes().flatten().map(|attribute| attribute.key);
        Ok(Self {
            name: String::from_utf8_lossy(tag.name().as_ref()).into_owned(),
            offset,
            is_resource: keys.any(|key| {
                key.prefix().is_some()
                    && matches!(key.local_name().as_ref(), b"about" | b"ID" | b"nodeID")
            }),
            is_empty: matches!(event, Event::Empty(_)),
        })
    }
}

/// Without the comment or the processing instruction that it ends in.
fn without_last_remark(text: &str) -> Option<&str> {
    [("<!--", "-->"), ("<?", "?>")].into_iter().find_map(|(open, close)| {
        let (before, _remark) = text.strip_suffix(close)?.rsplit_once(open)?;
        Some(before)
    })
}

/// A part of a DOCTYPE.
enum Markup<'a> {
    Entity(Declaration<'a>),
    /// It would change what the document says.
    Unread {
        offset: usize,
        what: &'static str,
    },
    Other,
}

peg::parser! {
    grammar grammar() for str {
        #[no_eof]
        pub rule prolog() -> (Vec<Markup<'input>>, usize)
            = remarks() markup:doctype()? remarks() &("<" [^ '!' | '?']) end:position!()
              { (markup.unwrap_or_default(), end) }

        rule doctype() -> Vec<Markup<'input>>
            = "<!" ("DOCTYPE" / "doctype") (quoted() / [^ '[' | '>' | '"' | '\''])*
              markup:("[" remarks() all:(one:markup() remarks() { one })* "]" _ { all })? ">"
              { markup.unwrap_or_default() }

        rule markup() -> Markup<'input>
            = offset:position!() markup:(
                "<!ENTITY" _ name:name() _ value:quoted() _ ">" { Markup::Entity(Declaration { offset, name, value }) }
                / ("<!ENTITY" rest() / "%" name() ";") { Markup::Unread { offset, what: "external and parameter entities" } }
                / "<!ATTLIST" [^ '>' | '"' | '\'']* quoted() rest() { Markup::Unread { offset, what: "default values of attributes" } }
                / ("<!ATTLIST" / "<!ELEMENT" / "<!NOTATION") rest() { Markup::Other }
            ) { markup }

        rule rest() = (quoted() / [^ '>' | '"' | '\''])* ">"
        rule name() -> &'input str = $(quiet! { [c if !c.is_whitespace() && !"%;<>\"'".contains(c)]+ })
        rule quoted() -> &'input str
            = "\"" text:$([^ '"']*) "\"" { text }
            / "'" text:$([^ '\'']*) "'" { text }
        rule remarks() = _ (("<!--" (!"-->" [_])* "-->" / "<?" (!"?>" [_])* "?>") _)*
        rule _ = quiet! { [c if c.is_whitespace()]* }
    }
}
