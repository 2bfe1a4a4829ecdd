# Shows a zoo's frames at random, and looks at what the VDP has for them.
source [file dirname [info script]]/arena.tcl

proc expect_frames {zoo places} {
    set shown [lmap sprite [sprites] {
        dict with sprite {}
        expect_eq [list $pattern [lmap colour $colours {expr {$colour & 15}}]] [lindex $::given($zoo) [dict get $places $x,$y]] "the sprite at ($x, $y)"
    }]
    llength $shown
}

# Each frame of the game changes some of so many sprites. Gives the fewest that were shown.
proc parade {zoo count frames} {
    set fewest $count
    set numbers [lmap n [lrepeat $count 0] {random 400}]
    for {set frame 0} {$frame < $frames} {incr frame} {
        for {set change [random $count]} {$change > 0} {incr change -1} {lset numbers [random $count] [random 400]}
        lassign {} all places
        set n -1
        foreach number $numbers {
            lassign [list [expr {[incr n] % 6 * 40 - 5}] [expr {$n / 6 * 24}]] x y
            lappend all $zoo.frame$number $x $y
            dict set places $x,$y $number
        }
        wait_for sprite.begin
        if {$frame} {set fewest [expr {min($fewest, [expect_frames $zoo $last])}]}
        crowd $all
        # All of the next frame is in VRAM now, and the last is still on the screen.
        wait_for main.done
        if {$frame} {expect_frames $zoo $last}
        set last $places
    }
    return $fewest
}
