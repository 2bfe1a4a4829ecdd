source [file dirname [info script]]/common.tcl

proc letters {args} {
    call screen.clear
    call {*}$args de 0
    call screen.wait_for_command
    pixels 0 0 48 10
}

proc printed {text} {
    debug write_block memory [address scratch] "$text\0"
    letters text.print hl scratch
}

test "the built-in font has the manifest's colour" {
    expect_eq [crop [printed T] 0 0 6 3] {222220 022000 022000}
    expect_rows [printed \xE9] [printed ?] "a letter outside ASCII"
}

test "each line is centred" {
    set lines [list [crop [printed Hi,] 0 0 18 8] [crop [printed you] 0 0 18 8]]
    call screen.clear
    expect_eq [dict get [call text.print_centred hl greeting e 20] e] 36
    call screen.wait_for_command
    expect_rows [pixels 119 20 18 16] [concat {*}$lines] "the text"
}

test "numbers" {
    foreach {value digits padding text} {0 1 0 0  7 3 0 007  65535 5 0 65535  1234 2 0 34  40 4 { } {  40}} {
        set_byte text.padding [scan $padding %c]
        expect_rows [letters text.number hl $value b $digits] [printed $text] "$value in $digits digits"
    }
}

test "the user's font" {
    call text.set_font hl fonts.big
    set rows [printed "!A_a"]
    foreach code {1 33 63 33} place {0 1 2 3} {
        expect_eq [string first 1 [join [crop $rows [expr {12 * $place}] 0 12 10] ""]] $code
    }
}
