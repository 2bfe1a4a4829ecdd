# Reads what the VDP shows, from its memory and registers.

# A register of the VDP as it is above the status bar, even while the bar's lines are being drawn. Where
# `frames` stops, it is that of the frame that is about to be shown.
proc view_register {number} {
    if {[vdpreg 2] >> 5 != 3 && [reg pc] != $::msxkit::H_TIMI} {return [debug read "VDP regs" $number]}
    byte frame.view+[dict get {2 0 23 2 5 4 25 8 26 10 27 12} $number]
}

# Whether an MSX2 is scrolling sideways.
proc msxkit::is_sliding {} {
    expr {$::msxkit::is_running && [has slide.is_active] && [byte slide.is_active]}
}

# How far vdp.ADJUST has then moved the picture to the right.
proc msxkit::slid_by {} {
    expr {[is_sliding] ? 8 - ([byte slide.adjust] + 8) % 16 : 0}
}

# The column that the VDP may still be copying to the shown page's edge: its x beside the tiles, that on the page, and its width.
proc msxkit::moving_edge {} {
    if {![is_sliding]} {return {0 0 0}}
    lassign [lmap field {source_x x width page} {byte slide.edge_copy.$field}] source x width page
    set is_moving [expr {$page == ([view_register 2] >> 5 & 1) && !([byte slide.work] >> [address slide.PAUSED_BIT] & 1)}]
    list [expr {$source | [address slide.STRIPS_X]}] $x [expr {$is_moving ? $width : 0}]
}

# The digits of a line of such a page, as the screen has them once its edges are drawn.
proc msxkit::slid_line {digits line edge phase} {
    lassign $edge source x width
    if {$width} {
        set tiles [binary encode hex [debug read_block VRAM [expr {[address vram.TILES] + $line * 128}] 128]]
        set digits [string replace $digits $x $x+[incr width -1] [string range $tiles $source $source+$width]]
    }
    return 00000000[string range $digits $phase $phase+239]00000000
}

# A rectangle of the screen in SCREEN 5, without sprites: its rows, with a hex digit for each pixel.
proc pixels {{x 0} {y 0} {width 256} {height 212}} {
    set left [expr {([view_register 2] >> 5 & 1) * 256}]
    if {[view_register 25] & 1} {set left [expr {([view_register 26] * 8 - [view_register 27]) % 512}]}
    lassign [list [msxkit::is_sliding] [msxkit::moving_edge] [expr {8 - [msxkit::slid_by]}]] is_sliding edge phase
    for {set row $y} {$row < $y + $height} {incr row} {
        if {$row >= [byte screen.lines]} {
            lassign [list {3} $row $x] pages line start
        } else {
            lassign [list {0 1 0} [expr {($row + [view_register 23]) & 255}] [expr {$left + $x}]] pages line start
        }
        set digits ""
        foreach page $pages {append digits [binary encode hex [debug read_block VRAM [expr {$page * 0x8000 + $line * 128}] 128]]}
        if {$pages ne 3 && $is_sliding} {lassign [list [msxkit::slid_line [string range $digits $left $left+255] $line $edge $phase] $x] digits start}
        lappend rows [string range $digits $start [expr {$start + $width - 1}]]
    }
    return $rows
}

# The 16 colours, each as three digits: red, green and blue.
proc colours {} {
    lmap index {0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15} {getcolor $index}
}

# The hardware sprites before the end of the table, but for those above the screen. Each is a dict of x and y on the screen, `pattern` with its 32
# bytes and `colours` with its 16.
proc sprites {} {
    set table [expr {([vdpreg 11] << 15 | [view_register 5] << 7) & ~0x1FF}]
    set found {}
    for {set slot 0} {$slot < 32} {incr slot} {
        binary scan [debug read_block VRAM [expr {$table + 4 * $slot}] 3] cucucu y x pattern
        if {$y == 216} break
        binary scan [debug read_block VRAM [expr {$table - 512 + 16 * $slot}] 16] cu* colours
        binary scan [debug read_block VRAM [expr {[vdpreg 6] << 11 | ($pattern & ~3) << 3}] 32] cu* pattern
        set y [expr {($y + 1 - [view_register 23] + 32) % 256 - 32}]
        if {$y <= -16} continue
        lappend found [dict create x [expr {[msxkit::slid_by] + ([lindex $colours 0] & 0x80 ? $x - 32 : $x)}] y $y pattern $pattern colours $colours]
    }
    return $found
}

# The text on the screen in SCREEN 0 or 1, with runs of spaces and line ends as one space.
proc screen_text {} {
    set size [expr {[vdpreg 1] & 0x10 ? 960 : 768}]
    string trim [regsub -all { +} [debug read_block VRAM [expr {[vdpreg 2] << 10}] $size] " "]
}
