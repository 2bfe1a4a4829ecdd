//! `msxkit asm`.

use std::path::PathBuf;

use super::{Outputs, say};
use crate::asm::{Backend, Options};
use crate::diagnostic::{Diagnostic, Result};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// Every byte in the order it was emitted, as sjasmplus's --raw writes them
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Look for included files here too
    #[arg(short = 'I', value_name = "DIR")]
    include: Vec<PathBuf>,
    /// Set a define
    #[arg(short = 'D', value_name = "NAME[=VALUE]")]
    define: Vec<String>,
    /// Write the labels too
    #[arg(long, value_name = "OUT")]
    sym: Option<PathBuf>,
}

impl Arguments {
    pub fn run(&self, warnings: &mut Vec<Diagnostic>) -> Result<()> {
        let defines = self.define.iter().map(|text| text.split_once('=').unwrap_or((text, "")));
        let defines = defines.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
        let options = Options { include_dirs: self.include.clone(), defines, ..Options::default() };
        let program = Backend::Builtin.assemble(&self.input, &options)?.report(&self.input, warnings);
        program.messages.iter().for_each(say);
        let mut outputs = Outputs(program.files);
        outputs.add(&self.output, program.bytes);
        self.sym.iter().for_each(|path| outputs.add(path, program.symbols.to_string()));
        outputs.write([self.input.as_path()])
    }
}
