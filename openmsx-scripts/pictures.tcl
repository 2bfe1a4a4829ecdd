# Hands the VDP's state to msxkit, which draws it when the script has ended: see tools/emu/view.rs.

namespace eval msxkit {
    variable view_files 0
    variable gif ""
}

proc msxkit::write_view {channel} {
    binary scan [debug read_block "VDP regs" 0 28] cu* registers
    set lines 255
    if {$::msxkit::is_running && ([lindex $registers 0] & 14) == 6} {
        foreach number {2 5 23 25 26 27} {lset registers $number [view_register $number]}
        if {[has frame.mode_0] && [byte frame.mode_0]} {
            set lines [byte screen.lines]
            lset registers 1 [byte bios.RG0SAV+1]
        }
    }
    if {[is_sliding]} {
        lset registers 8 [byte bios.RG8SAV]
        lset registers 18 [byte slide.adjust]
    }
    puts -nonewline $channel [binary format c*cc3 $registers $lines [moving_edge]][debug read_block "VDP palette" 0 32]
    puts -nonewline $channel [binary format a131072 [debug read_block VRAM 0 [debug size VRAM]]]
}

# Asks msxkit to do something with the views that are written to the channel that this gives.
proc msxkit::request {what args} {
    set number [incr ::msxkit::view_files]
    append_to requests [join [lmap field [list $what $number {*}$args] {string map {\t " " \n " "} $field}] \t]
    zlib push gzip [open [file join $::msxkit::work $number.views] wb] -level 1
}

proc msxkit::request_one {args} {
    set channel [request {*}$args]
    write_view $channel
    close $channel
}

proc msxkit::checked_scale {scale} {
    if {$scale ni {1 2 3 4 5 6 7 8}} {fail "a picture's scale is 1 to 8, not $scale"}
    return $scale
}

proc save_screenshot {path {scale 1}} {
    msxkit::request_one screenshot $path [msxkit::checked_scale $scale]
}

# Compares the screen, or a rectangle of it, with `pictures/NAME.png` beside the script.
proc expect_picture {name {x 0} {y 0} {width 256} {height 212}} {
    if {![regexp {^[\w+-]+$} $name]} {fail "a golden picture's name has only letters, digits, `_`, `+` and `-`"}
    set area [lmap number [list $x $y $width $height] {address $number}]
    lassign $area x y width height
    if {min($x, $y, $width - 1, $height - 1) < 0 || $x + $width > 256 || $y + $height > 212} {
        fail "${width}x$height at $x, $y is not within the screen"
    }
    msxkit::request_one golden $name {*}$area [msxkit::whereabouts]
}

# Records every second frame until `stop_gif` or the script's end. Browsers play no GIF at the MSX's rate.
proc start_gif {path {scale 1}} {
    stop_gif
    set hertz [expr {[vdpreg 9] & 2 ? 50 : 60}]
    set channel [msxkit::request gif $path [msxkit::checked_scale $scale] [expr {$hertz / 2}]]
    set ::msxkit::gif [list $channel [whenever $::msxkit::H_TIMI "if {\[msxkit::byte frame.count\] % 2} {msxkit::write_view $channel}"]]
    msxkit::write_view $channel
}

proc stop_gif {} {
    if {$::msxkit::gif eq ""} return
    lassign $::msxkit::gif channel breakpoint
    set ::msxkit::gif ""
    debug remove_bp $breakpoint
    close $channel
}
