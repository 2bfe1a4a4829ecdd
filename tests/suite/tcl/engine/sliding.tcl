# What the scripts for smooth scrolling share.
source [file dirname [info script]]/common.tcl

# The screen above the bar from the VDP's own registers and the page that they show, with 8 pixels of border at each side.
proc raw_pixels {} {
    set page [debug read_block VRAM [expr {([vdpreg 2] >> 5) * 0x8000}] 0x8000]
    set shift [expr {8 - ([vdpreg 18] + 8) % 16}]
    set before [string repeat 0 [expr {8 + $shift}]]
    set after [string repeat 0 [expr {8 - $shift}]]
    for {set row 0; set line [vdpreg 23]} {$row < [byte screen.lines]} {incr row; incr line} {
        set start [expr {$line % 256 * 128}]
        lappend rows $before[binary encode hex [string range $page $start $start+127]]$after
    }
    return $rows
}

# The map for a camera, as `raw_pixels` should give it.
proc window {x y} {
    set margin [string repeat 0 16]
    lmap row [crop $::given(map) [expr {$x + 8}] $y 240 [byte screen.lines]] {string cat $margin $row $margin}
}

# Lets the game prepare a frame, and requires it to be on the screen from the first line to the last.
proc expect_next_frame {} {
    wait_for frame.wait
    set camera [position camera.x]
    wait_for frame.wait.awake
    set wanted [window {*}$camera]
    # The picture begins so many lines after the line of VSYNC.
    set first [expr {[vdpreg 9] & 2 ? 101 : 50}]
    set since [expr {([cycles] - $::last_vsync) / 228}]
    foreach line {0 12 180} {
        after time [expr {max(1, $first + $line - $since) * 228 / 3579545.0}] [list msxkit::guarded expect_raw $wanted [expr {$line < 180 ? $line : "end"}] "line $line at $camera"]
    }
    return $camera
}

# The rows below the one that the screen has come to may still be drawn.
proc expect_raw {wanted last_row what} {
    expect_rows [string map {8 0} [lrange [raw_pixels] 0 $last_row]] [lrange $wanted 0 $last_row] $what
    incr ::compared
}

proc start_sliding {x y} {
    set ::compared 0
    whenever frame.interrupt.slide {set ::last_vsync [cycles]}
    call camera.place de $x hl $y
    call level.draw
    put target {*}[position camera.x]
    each_frame scroll
}

# Takes the camera to a place, and compares every frame.
proc travel {x y} {
    put target $x $y
    while {[expect_next_frame] ne [list $x $y]} {}
}
