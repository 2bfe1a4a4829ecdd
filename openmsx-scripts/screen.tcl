# Reads what the VDP shows, from its memory and registers.

# A rectangle of SCREEN 5 as a list of rows, each with a hexadecimal digit for every pixel. `x` and `width` are even.
proc pixels {{x 0} {y 0} {width 256} {height 212}} {
    set page [expr {([vdpreg 2] >> 5 & 3) * 0x8000}]
    for {set row $y} {$row < $y + $height} {incr row} {
        set start [expr {$page + (($row + [vdpreg 23]) & 255) * 128 + $x / 2}]
        lappend rows [binary encode hex [debug read_block VRAM $start [expr {$width / 2}]]]
    }
    return $rows
}

# The 16 colours, each as three digits: red, green and blue.
proc colours {} {
    lmap index {0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15} {getcolor $index}
}

# The hardware sprites before the end of the table. Each is a dict of x and y on the screen, `pattern` with its 32
# bytes and `colours` with its 16.
proc sprites {} {
    set table [expr {([vdpreg 11] << 15 | [vdpreg 5] << 7) & ~0x1FF}]
    set found {}
    for {set slot 0} {$slot < 32} {incr slot} {
        binary scan [debug read_block VRAM [expr {$table + 4 * $slot}] 3] cucucu y x pattern
        if {$y == 216} break
        binary scan [debug read_block VRAM [expr {$table - 512 + 16 * $slot}] 16] cu* colours
        binary scan [debug read_block VRAM [expr {[vdpreg 6] << 11 | ($pattern & ~3) << 3}] 32] cu* pattern
        set y [expr {($y + 1 - [vdpreg 23] + 16) % 256 - 16}]
        lappend found [dict create x [expr {[lindex $colours 0] & 0x80 ? $x - 32 : $x}] y $y pattern $pattern colours $colours]
    }
    return $found
}

# The text on the screen in SCREEN 0 or 1, with runs of spaces and line ends as one space.
proc screen_text {} {
    set size [expr {[vdpreg 1] & 0x10 ? 960 : 768}]
    string trim [regsub -all { +} [debug read_block VRAM [expr {[vdpreg 2] << 10}] $size] " "]
}

# Writes what openMSX shows to a PNG of 320x240, in which the 512 colours have their usual levels.
proc save_screenshot {path} {
    set ::gamma 1
    set ::throttle on
    seconds 0.2
    screenshot -raw $path
    set ::throttle off
}
