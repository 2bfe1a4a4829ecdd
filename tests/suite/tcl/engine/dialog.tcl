source [file dirname [info script]]/talking.tcl

test "letters come one by one, a button finishes the page, and the next turns it" {
    set_byte dialog.delay 10
    each_frame talk
    wait_until {[dialog_text] eq "S"}
    frames 25
    expect_eq [dialog_text] Señ
    tap space
    frames 2
    expect_eq [list [dialog_text] [byte dialog.is_waiting]] {Señor 1}
    tap space
    await_page
    expect_eq [dialog_text] "Well?\n> Yes\n> No"
    tap down
    tap space
    expect_eq [list [outcome] [dialog_text]] {{1 0} {}}
}

test "ESC leaves" {
    each_frame talk
    await_page
    tap esc
    expect_eq [outcome] {0 1}
}

test "a routine hears of each letter that is typed" {
    set_word dialog.on_letter [address input.direction]
    set ::letters 0
    whenever input.direction {incr ::letters}
    each_frame talk
    await_page
    expect_eq $::letters 5
}

test "a text from the source is broken where the box is full" {
    set_word words [address rambling]
    each_frame talk
    await_page
    expect_eq [dialog_text] [string repeat a 102]
    tap space
    await_page
    expect_eq [dialog_text] end
}

test "a menu's pointer goes round, and is beside one item" {
    set_byte text.paper 4
    each_frame choose
    frames 5
    expect_eq [menu_items] {One Two Three}
    foreach key {down down up} item {2 0 2} {
        tap $key
        foreach line {0 1 2} {
            set has_pointer [string match *7* [pixels 40 [expr {50 + 12 * $line}] 6 8]]
            expect_eq $has_pointer [expr {$line == $item}] "the pointer on line $line"
        }
    }
    tap space
    expect_eq [list [outcome] [menu_items]] {{2 0} {}}
}
