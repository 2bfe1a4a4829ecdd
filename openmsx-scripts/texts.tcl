# Reads the game's texts as Tcl strings. A page ends with an empty line, and an answer starts with `> `.

# The text at a place, up to its zero or to the address `end`, with its numbers filled in.
proc text_at {place {end 0x10000}} {
    set bytes ""
    for {set at [msxkit::present $place]} {$at < $end && [set code [peek $at]]} {incr at} {
        set number [expr {$code - [address text.NUMBER]}]
        if {$number >= 0 && $number < [address text.NUMBERS]} {
            append bytes [peek16 [expr {[address text.numbers] + 2 * $number}]]
        } else {
            append bytes [format %c $code]
        }
    }
    string trimleft [string map [list \x0B "\n> " \x0C "\n\n"] [encoding convertfrom utf-8 $bytes]] \n
}

# What the dialog's box has typed of its page so far, or nothing if it is closed.
proc dialog_text {} {
    if {[word dialog.page]} {text_at [word dialog.page] [word dialog.typed]}
}

# The items of the menu that is waiting for a choice, or nothing.
proc menu_items {} {
    if {![byte menu.count] || [msxkit::has dialog.page] && [word dialog.page]} return
    split [text_at [word menu.items]] \n
}
