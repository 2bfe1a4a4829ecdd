# Comparisons that several scripts share.

# The screen's rows, with three digits for the colour of each pixel.
proc screen_colours {} {
    set digits [concat {*}[lmap digit [split 0123456789abcdef ""] colour [colours] {list $digit $colour}]]
    lmap row [pixels] {string map $digits $row}
}

proc expect_rows {actual expected what} {
    set y -1
    foreach got $actual wanted $expected {
        incr y
        if {$got ne $wanted} {fail "row $y of $what is\n$got\nand should be\n$wanted"}
    }
}

proc expect_screen {} {
    expect_eq [get_screen_mode] 5 "the screen mode"
    expect {[vdpreg 1] & 0x40}
    expect_rows [screen_colours] $::given(screen) "the screen"
}

# What the sprites show in a rectangle, by the VDP's rules, as screen_colours does. Transparent is 000.
proc sprite_colours {left top width height} {
    set palette [lreplace [colours] 0 0 000]
    set all [sprites]
    for {set y $top} {$y < $top + $height} {incr y} {
        set row ""
        for {set x $left} {$x < $left + $width} {incr x} {
            set shown 0
            foreach sprite $all {
                set across [expr {$x - [dict get $sprite x]}]
                set down [expr {$y - [dict get $sprite y]}]
                if {$down < 0 || $down > 15} continue
                set colour [lindex [dict get $sprite colours] $down]
                if {$shown && !($colour & 0x40)} break
                if {$across < 0 || $across > 15} continue
                if {[lindex [dict get $sprite pattern] [expr {$across / 8 * 16 + $down}]] << $across % 8 & 0x80} {
                    set shown [expr {$shown | $colour & 15}]
                }
            }
            append row [lindex $palette $shown]
        }
        lappend rows $row
    }
    return $rows
}
