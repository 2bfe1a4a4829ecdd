//! The table of directives, and those that are too small for a file of their own.

use super::LineKind;
use super::assembler::Assembler;
use super::cursor::{Cursor, is_blank, is_one_case};
use super::data::Ending;
use super::fault::{Fault, Parsed};
use super::include::file_name;
use super::literal::is_quote;
use super::source::Block;
use super::z80;

type Directive = fn(&mut Assembler, &mut Cursor, &mut Block) -> Parsed<()>;

/// sjasmplus's other directives, without those that start with `save`.
const UNSUPPORTED: &str = "bplist cspectmap defarray defdevice emptytap emptytrd encoding endlua export fpos hexend \
    hexout inchob includelua inctrd labelslist lua mmu page relocate_end relocate_start relocate_table setbp \
    setbreakpoint shellexec sldopt slot tapend tapout";

/// Looks up a lower-case word, which may start with a dot.
pub fn find(word: &str) -> Option<Directive> {
    Some(match word.strip_prefix('.').unwrap_or(word) {
        "db" | "defb" | "byte" | "dm" | "defm" => |asm, text, _| asm.bytes(text, 0, Ending::Plain),
        "dz" => |asm, text, _| asm.bytes(text, 0, Ending::Zero),
        "dc" => |asm, text, _| asm.bytes(text, 0, Ending::HighBit),
        "dp" | "defp" => |asm, text, _| asm.bytes(text, 0, Ending::Length),
        "abyte" => |asm, text, _| asm.offset_bytes(text, Ending::Plain),
        "abytez" => |asm, text, _| asm.offset_bytes(text, Ending::Zero),
        "abytec" => |asm, text, _| asm.offset_bytes(text, Ending::HighBit),
        "dw" | "defw" | "word" => |asm, text, _| asm.numbers(text, 2),
        "d24" => |asm, text, _| asm.numbers(text, 3),
        "dd" | "defd" | "dword" => |asm, text, _| asm.numbers(text, 4),
        "dg" | "defg" => |asm, text, _| asm.bitmap(text),
        "dh" | "defh" | "hex" => |asm, text, _| asm.hexadecimal(text),
        "ds" | "defs" | "block" => |asm, text, _| asm.space(text),
        "align" => |asm, text, _| asm.align(text),
        "include" => |asm, text, _| asm.include(text),
        "incbin" | "binary" | "insert" => |asm, text, _| asm.include_binary(text),

        "org" => |asm, text, _| address(asm, text).map(|address| asm.output.set_address(address)),
        "disp" | "phase" | "textarea" => displace,
        "ent" | "dephase" | "unphase" | "endt" => |asm, _, _| asm.output.end_displacement(),
        "output" => open_output,
        "outend" => |asm, _, _| asm.output.close_file(),
        "size" => |asm, text, _| asm.expression(text).and_then(|size| asm.output.pad_file_to(size)),
        "device" => device,
        "end" => end,

        "if" => |asm, text, following| asm.if_value(text, following, true),
        "ifn" => |asm, text, following| asm.if_value(text, following, false),
        "ifdef" => |asm, text, following| asm.if_defined(text, following, true),
        "ifndef" => |asm, text, following| asm.if_defined(text, following, false),
        "ifused" => |asm, text, following| asm.if_used(text, following, true),
        "ifnused" => |asm, text, following| asm.if_used(text, following, false),
        "else" | "elseif" | "endif" => {
            |_, _, _| Err(Fault::new("no IF is open here").help("ELSE and ENDIF cannot follow a label"))
        }
        "dup" | "rept" => |asm, text, following| asm.repeat_count(text, following),
        "while" => |asm, text, following| asm.repeat_while(text, following),
        "macro" => |asm, text, following| asm.define_macro(text.expect_name("a macro")?, text, following),
        "struct" => |asm, text, following| asm.define_structure(text, following),
        "edup" | "endr" | "endw" | "endm" | "ends" => |_, _, _| Err(Fault::new("there is no block for this to end")),
        "module" => open_module,
        "endmodule" | "endmod" => {
            |asm, _, _| asm.scope.leave_module().then_some(()).ok_or_else(|| Fault::new("no MODULE is open here"))
        }

        "define" => define,
        "undefine" => undefine,
        "assert" => assert,
        "display" => display,
        "opt" => |asm, text, _| asm.set_options(text),
        _ => return None,
    })
}

/// Whether `word` in the first column is more likely a directive that lacks its indent than a label.
pub fn is_rarely_a_label(word: &str) -> bool {
    matches!(
        word,
        "org" | "db" | "dw" | "ds" | "include" | "incbin" | "if" | "else" | "endif" | "endmodule" | "dephase"
    )
}

/// Says what is wrong with a statement that starts with no known word.
pub fn unknown(spelt: &str, statement: Cursor) -> Fault {
    let word = spelt.to_ascii_lowercase();
    let bare = word.trim_start_matches('.');
    if bare.starts_with("save") || UNSUPPORTED.split(' ').any(|known| known == bare) {
        return Fault::unsupported(bare.to_ascii_uppercase());
    }
    if !is_one_case(spelt.as_bytes()) && (find(&word).is_some() || z80::find(&word).is_some()) {
        return Fault::new(format!("`{spelt}` mixes upper and lower case"))
            .help(format!("write `{word}` or `{}`", word.to_ascii_uppercase()));
    }
    let mut after = statement;
    let name = after.name_characters();
    if name.is_empty() {
        return Fault::expected("an instruction", statement);
    }
    let fault = Fault::unreadable(format!("`{name}` is not an instruction, a directive or a macro defined above"));
    if after.eat_keyword("equ") || after.eat("=") { fault.help("a label starts in the first column") } else { fault }
}

fn address(asm: &mut Assembler, text: &mut Cursor) -> Parsed<i32> {
    let value = asm.expression(text)?;
    if u16::try_from(value).is_err() {
        asm.warn(Fault::new(format!("the address ${value:X} is cut to 16 bits")));
    }
    Ok(value & 0xFFFF)
}

fn displace(asm: &mut Assembler, text: &mut Cursor, _: &mut Block) -> Parsed<()> {
    if asm.output.is_displaced() {
        asm.warn(Fault::new("this is ignored, because a DISP or PHASE is open already"));
        text.take_rest();
        return Ok(());
    }
    address(asm, text).map(|address| asm.output.displace(address))
}

fn open_output(asm: &mut Assembler, text: &mut Cursor, _: &mut Block) -> Parsed<()> {
    let path = asm.files.on_disk(&file_name(text)?.path);
    if text.eat_comma() && !text.eat_keyword("t") {
        return Err(Fault::unsupported("OUTPUT that appends or rewinds"));
    }
    asm.output.open_file(path)
}

fn device(_: &mut Assembler, text: &mut Cursor, _: &mut Block) -> Parsed<()> {
    if text.eat_keyword("none") { Ok(()) } else { Err(Fault::unsupported("DEVICE")) }
}

fn end(asm: &mut Assembler, text: &mut Cursor, _: &mut Block) -> Parsed<()> {
    if asm.chain.iter().any(|(entry, _)| matches!(entry, super::assembler::Entry::Macro(_))) {
        return Err(Fault::unsupported("END inside a macro"));
    }
    asm.has_stopped = true;
    if text.is_done() { Ok(()) } else { asm.expression(text).map(drop) }
}

fn open_module(asm: &mut Assembler, text: &mut Cursor, _: &mut Block) -> Parsed<()> {
    let name = text.expect_name("a module")?;
    if name.contains('.') {
        return Err(Fault::new("a module's name cannot have a dot").help("put one MODULE inside another"));
    }
    if let Err(fault) = asm.scope.enter_module(name) {
        asm.give_up(fault);
    }
    Ok(())
}

fn define(asm: &mut Assembler, text: &mut Cursor, _: &mut Block) -> Parsed<()> {
    let may_replace = text.eat_here("+");
    let name = text.expect_name("a define")?;
    if asm.substitutions.is_defined(name) && !may_replace {
        asm.error(Fault::new(format!("`{name}` is defined already")).help("DEFINE+ replaces a define"));
    }
    text.take(usize::from(is_blank(text.at(0))));
    asm.substitutions.define(name, text.take_rest());
    Ok(())
}

fn undefine(asm: &mut Assembler, text: &mut Cursor, _: &mut Block) -> Parsed<()> {
    if text.eat("*") {
        asm.substitutions.undefine_all();
        return Ok(());
    }
    let name = text.expect_name("a define")?;
    if !asm.substitutions.undefine(name) {
        asm.warn(Fault::new(format!("`{name}` is not defined")));
    }
    Ok(())
}

fn assert(asm: &mut Assembler, text: &mut Cursor, _: &mut Block) -> Parsed<()> {
    let whole = String::from_utf8_lossy(text.rest().trim_ascii());
    if asm.expression(text)? == 0 {
        asm.error(Fault::new(format!("assertion failed: {whole}")));
    }
    if text.eat_comma() {
        text.take_rest();
    }
    Ok(())
}

fn display(asm: &mut Assembler, text: &mut Cursor, _: &mut Block) -> Parsed<()> {
    let mut message = String::new();
    let mut format = b'H';
    loop {
        if text.eat("/") {
            format = match text.take(1).to_ascii_uppercase()[..] {
                [letter @ (b'A' | b'B' | b'C' | b'D' | b'H')] => letter,
                [b'L' | b'T'] => format,
                _ => return Err(Fault::new("DISPLAY's formats are /A, /B, /C, /D and /H")),
            };
        } else if is_quote(text.peek()) {
            message += &String::from_utf8_lossy(&asm.string(text, 0)?.bytes);
        } else {
            let value = asm.expression(text)? as u32;
            message += &match std::mem::replace(&mut format, b'H') {
                b'A' => format!("0x{value:04X}, {value}"),
                b'B' => format!("%{:04b}'{:04b}", value >> 4 & 15, value & 15),
                b'C' => format!("'{}'", (value as u8).escape_ascii()),
                b'D' => value.to_string(),
                _ => format!("0x{value:04X}"),
            };
        }
        if !text.eat_comma() {
            asm.work.displayed += message.len() + 1;
            asm.messages.push(message);
            asm.list(LineKind::Message);
            return Ok(());
        }
    }
}
