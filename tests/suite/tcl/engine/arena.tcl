# What the arena's scripts share.
source [file dirname [info script]]/common.tcl

proc spawn {state x y} {dict get [call actor.spawn hl $state de $x bc $y] iy}

proc field {actor name} {byte $actor+Actor.$name}

# Lets the game make whole turns.
proc turns {count} {
    for {} {$count > 0} {incr count -1} {wait_for scroll.update; wait_for main.done}
}

# As `turns`, and puts the last one on the screen.
proc shown_turns {count} {
    turns $count
    call frame.show_now
}

proc crowd {all} {
    set bytes ""
    foreach {frame x y} $all {append bytes [binary format sss $x $y [address sprites.$frame]]}
    debug write_block memory [address crowd] "$bytes[binary format sss 0 0 0]"
}

# An actor's touching box, as x, y, width and height.
proc touch_box {actor} {
    lassign [position $actor] x y
    lassign [lmap name {touch_x touch_y} {expr {[field $actor $name] < 192 ? [field $actor $name] : [field $actor $name] - 256}}] left top
    list [expr {$x + $left}] [expr {$y + $top}] [field $actor touch_width] [field $actor touch_height]
}

# Whether two boxes share a pixel. One that has rows of 0 and 1 has only those pixels.
proc share_a_pixel {one other {one_rows ""} {other_rows ""}} {
    lassign $one ax ay aw ah
    lassign $other bx by bw bh
    for {set y [expr {max($ay, $by)}]} {$y < min($ay + $ah, $by + $bh)} {incr y} {
        for {set x [expr {max($ax, $bx)}]} {$x < min($ax + $aw, $bx + $bw)} {incr x} {
            if {[string index [lindex $one_rows [expr {$y - $ay}]] [expr {$x - $ax}]] ne 0 && [string index [lindex $other_rows [expr {$y - $by}]] [expr {$x - $bx}]] ne 0} {return 1}
        }
    }
    return 0
}

proc expect_near {actual expected margin what} {
    if {abs($actual - $expected) > $margin} {fail "$what is $actual, and should be within $margin of $expected"}
}
