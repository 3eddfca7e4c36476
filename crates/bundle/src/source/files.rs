//! Follows `mod name;` through the file system, by the compiler's rules.

use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::reader::Reader;
use super::{credits, editions};
use crate::cfg::Cfg;
use crate::items::Item;
use crate::tokens::{
    called_macro, is_attribute, is_punct, is_word, name_of, obstacle_item, pop_macro_name, regroup,
    split_commas, string_value, trees,
};

/// Files nested deeper than this must be including each other.
const MAX_DEPTH: usize = 32;

/// The directories that relative paths start from, at some point in a file.
#[derive(Clone)]
pub(super) struct Place {
    /// For `include!` and its kin.
    pub includes: PathBuf,
    /// For `#[path]`.
    explicit: PathBuf,
    /// For a plain `mod name;`.
    children: PathBuf,
    pub depth: usize,
}

impl Place {
    /// The top of a file whose modules are in the subdirectory `stem`, or else beside it.
    pub fn of(file: &Path, stem: Option<&str>, depth: usize) -> Self {
        let directory = file.parent().unwrap_or(file);
        let children = directory.join(stem.unwrap_or_default());
        Self { includes: directory.to_owned(), explicit: directory.to_owned(), children, depth }
    }

    /// The file of a plain `mod name;`, and the subdirectory of its own modules if it has one.
    fn usual_file<'a>(&self, name: &'a str) -> (PathBuf, Option<&'a str>) {
        let beside = self.children.join(format!("{name}.rs"));
        if beside.is_file() {
            (beside, Some(name))
        } else {
            (self.children.join(name).join("mod.rs"), None)
        }
    }
}

impl Reader<'_> {
    pub fn read_crate(&mut self) -> TokenStream {
        let code = self.read_items(self.krate.target.src_path.as_std_path(), None, 0);
        code.into_iter().chain(self.stray_credits.clone()).collect()
    }

    /// What a procedural macro gave, made ready like the rest of the crate.
    pub fn generated(&mut self, code: TokenStream) -> TokenStream {
        let place = Place::of(self.krate.target.src_path.as_std_path(), None, 0);
        self.code(editions::pin(code, self.krate.target.edition), &place)
    }

    pub fn read_bytes(&mut self, file: &Path) -> Result<Vec<u8>, String> {
        self.findings.inputs.extend(file.canonicalize());
        fs::read(file).map_err(|cause| format!("{}: {cause}", file.display()))
    }

    pub fn read_text(&mut self, file: &Path) -> Result<String, String> {
        String::from_utf8(self.read_bytes(file)?)
            .map_err(|cause| format!("{}: {cause}", file.display()))
    }

    /// Reads a file of items whose modules are in the subdirectory `stem`, or else beside it.
    pub fn read_items(&mut self, file: &Path, stem: Option<&str>, depth: usize) -> TokenStream {
        let (code, text) = match self.read_tokens(file, depth) {
            Ok(read) => read,
            Err(reason) => return obstacle_item(&reason),
        };
        let code = credits::attach(code, &credits::find(&text), !self.expands_all());
        self.module_content(code, &Place::of(file, stem, depth)).unwrap_or_default()
    }

    /// Reads a file that stands inside an item.
    pub fn read_code(&mut self, file: &Path, depth: usize) -> Result<TokenStream, String> {
        let (code, text) = self.read_tokens(file, depth)?;
        self.stray_credits.extend(credits::find(&text).iter().map(credits::standing));
        Ok(self.code(code, &Place::of(file, None, depth)))
    }

    fn read_tokens(&mut self, file: &Path, depth: usize) -> Result<(TokenStream, String), String> {
        if depth > MAX_DEPTH {
            return Err(format!("{} includes itself", file.display()));
        }
        let edits = file.canonicalize().ok().and_then(|it| self.loader.project.migrations.get(&it));
        let mut edits = edits.cloned().unwrap_or_default();
        if file == self.krate.target.src_path {
            self.krate.unused_imports.iter().for_each(|it| edits.suggest(it));
        }
        let text = edits.apply(&self.read_text(file)?);
        // The compiler does all this too, before it looks for tokens.
        let mut text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        if text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('[')) {
            text.insert_str(0, "// ");
        }
        let stream = text.parse().map_err(|cause: proc_macro2::LexError| {
            format!("{}:{}: {cause}", file.display(), cause.span().start().line)
        })?;
        Ok((editions::pin(stream, self.krate.target.edition), text))
    }

    /// Puts modules and includes in place, wherever they stand in code whose `cfg`s are settled.
    pub fn inline(&mut self, stream: TokenStream, place: &Place) -> TokenStream {
        let mut out = Vec::new();
        let mut rest = stream.into_iter().peekable();
        while let Some(tree) = rest.next() {
            let body = match &tree {
                TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => Some(group),
                _ => None,
            };
            if (body.is_some() || is_punct(Some(&tree), ';'))
                && let Some(header) = Header::take(&mut out)
            {
                let read =
                    |reader: &mut Self, place: &Place| Some(reader.inline(body?.stream(), place));
                out.extend(
                    self.module(&header, body.map(|_| &read as _), place).unwrap_or_default(),
                );
            } else if let TokenTree::Group(group) = &tree {
                let name = called_macro(&out).map(Ident::to_string).unwrap_or_default();
                if let Some(inlined) = self.include(&name, group.stream(), place) {
                    pop_macro_name(&mut out);
                    if inlined.is_items {
                        rest.next_if(|next| is_punct(Some(next), ';'));
                    }
                    out.extend(inlined.tokens);
                } else if is_attribute(&out, group) {
                    out.push(tree);
                } else {
                    out.push(regroup(group, self.inline(group.stream(), place)));
                }
            } else {
                out.push(tree);
            }
        }
        out.into_iter().collect()
    }

    /// A module that stands among items. Only an opaque fragment of a macro can make this fail.
    pub fn module_item(&mut self, mut item: Item, place: &Place) -> Option<TokenStream> {
        let body = item.members().map(|it| it.stream());
        let end = item.code.pop();
        let Some(header) = Header::take(&mut trees(item.to_token_stream())) else {
            return Some(quote!(#item #end));
        };
        let read = |reader: &mut Self, place: &Place| reader.module_content(body.clone()?, place);
        self.module(&header, body.as_ref().map(|_| &read as _), place)
    }

    /// One inline module for each file that the declaration may stand for.
    /// `body` reads what stands between its braces, if it has any.
    fn module(
        &mut self,
        header: &Header,
        body: Option<Body<'_, Self>>,
        place: &Place,
    ) -> Option<TokenStream> {
        let Header { attributes, visibility, name, .. } = header;
        let mut out = TokenStream::new();
        let mut earlier = Vec::new();
        let explicit = header.paths.iter().map(|(cfg, path)| (cfg.clone(), Some(path)));
        for (cfg, path) in explicit.chain([(Cfg::constant(true), None)]) {
            let unclaimed = Cfg::Not(Box::new(Cfg::Any(earlier.clone())));
            let condition = Cfg::All(vec![unclaimed, cfg.clone()]).reduce(&mut |_, _| None);
            earlier.push(cfg);
            // With a `#[path]` for each platform, there need be no file in the usual place.
            let is_idle =
                path.is_none() && earlier.len() > 1 && !place.usual_file(&name_of(name)).0.exists();
            if condition.value() == Some(false) || (is_idle && body.is_none()) {
                continue;
            }
            let path = path.map(|path| place.explicit.join(path));
            let mark = self.scope.mark();
            let content = match &body {
                _ if header.disabled => TokenStream::new(),
                Some(body) => {
                    let inner = path.unwrap_or_else(|| place.children.join(name_of(name)));
                    let place = Place { explicit: inner.clone(), children: inner, ..place.clone() };
                    body(self, &place)?
                }
                None => self.module_file(&name_of(name), path, place),
            };
            let inner = Item::split(&trees(content.clone()));
            let shares_macros = attributes.iter().any(|it| it.to_string() == "macro_use")
                || inner.iter().filter_map(Item::inner_attribute).any(|it| it.is("macro_use"));
            if !shares_macros {
                self.scope.forget_since(mark);
            } else if condition.value().is_none() {
                self.scope.doubt_since(mark);
            }
            let condition = condition.attribute();
            out.extend(quote!(#condition #(#[#attributes])* #visibility mod #name { #content }));
        }
        Some(out)
    }

    fn module_file(&mut self, name: &str, path: Option<PathBuf>, place: &Place) -> TokenStream {
        let (file, stem) = path.map_or_else(|| place.usual_file(name), |path| (path, None));
        if !file.exists() {
            // The package builds, so this is behind a `cfg`, and is an error only where that holds.
            let complaint = format!("file not found for module `{name}`");
            return quote!(compile_error!(#complaint););
        }
        self.read_items(&file, stem, place.depth + 1)
    }
}

type Body<'a, R> = &'a dyn Fn(&mut R, &Place) -> Option<TokenStream>;

/// What stands before the body of a module.
struct Header {
    /// The bodies of its attributes, less those in `paths`.
    attributes: Vec<TokenStream>,
    /// Each `#[path]`, with the condition under which it applies.
    paths: Vec<(Cfg, String)>,
    disabled: bool,
    visibility: TokenStream,
    name: Ident,
}

impl Header {
    /// Takes `#[..] pub mod name` off the end of the tokens.
    fn take(out: &mut Vec<TokenTree>) -> Option<Self> {
        let [.., keyword, TokenTree::Ident(name)] = &out[..] else { return None };
        let name = is_word(Some(keyword), "mod").then(|| name.clone())?;
        out.truncate(out.len() - 2);
        let length = match &out[..] {
            [.., word] if is_word(Some(word), "pub") => 1,
            [.., word, TokenTree::Group(_)] if is_word(Some(word), "pub") => 2,
            _ => 0,
        };
        let visibility = out.drain(out.len() - length..).collect();
        let mut header =
            Self { attributes: Vec::new(), paths: Vec::new(), disabled: false, visibility, name };
        while let [.., hash, TokenTree::Group(attribute)] = &out[..]
            && is_punct(Some(hash), '#')
        {
            header.prepend(attribute.stream());
            out.truncate(out.len() - 2);
        }
        Some(header)
    }

    fn prepend(&mut self, attribute: TokenStream) {
        let (mut condition, mut body) = (Cfg::constant(true), attribute.clone());
        if let [TokenTree::Ident(name), TokenTree::Group(arguments)] = &trees(attribute.clone())[..]
        {
            self.disabled |= name == "cfg" && Cfg::parse(arguments.stream()).value() == Some(false);
            if let [predicate, inner] = &split_commas(arguments.stream())[..]
                && name == "cfg_attr"
            {
                (condition, body) = (Cfg::parse(predicate.clone()), inner.clone());
            }
        }
        if let [key, _, value] = &trees(body)[..]
            && is_word(Some(key), "path")
            && let Some(path) = string_value(value)
        {
            self.paths.insert(0, (condition, path));
        } else {
            self.attributes.insert(0, attribute);
        }
    }
}
