proc printed {label width height} {
    call screen.clear
    call text.print hl $label de 0
    call screen.wait_for_command
    regsub -all {[1-9a-f]} [pixels 0 0 $width $height] 1
}

# The places in the sheet of the letters in a row of pixels.
proc places {row} {
    lmap bits [regexp -all -inline {.{8}} $row] {scan [string reverse $bits] %b}
}

test "composed and decomposed accents are the same letters" {
    foreach label {composed decomposed} {expect_eq [places [printed $label 56 1]] {4 3 5 7 6 8 0} $label}
    expect_eq [places [printed included 32 1]] {5 8 4 0}
}

test "bytes that are no UTF-8 show as question marks, and hide no letter" {
    expect_eq [places [printed broken 40 1]] {2 1 3 1 0}
}

test "a long line goes on below its start" {
    set rows [printed long 256 9]
    expect_eq [places [lindex $rows 0]] [lrepeat 32 2]
    expect_eq [places [lindex $rows 8]] [list 2 {*}[lrepeat 31 0]]
}

test "a proportional letter is as wide as its pixels and one more" {
    call text.set_font hl fonts.narrow
    expect_eq [printed composed 20 1] [string cat 10 110 1010 1110 110 10 00]
    expect_eq [dict get [call text.measure hl composed] a] 18
}

test "a BDF font's letters keep their offsets and advances" {
    call text.set_font hl fonts.small
    expect_eq [printed hill 12 5] [list 000000000000 000010010000 010011110010 010000000010 100000000100]
}
