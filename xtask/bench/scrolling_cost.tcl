# Counts the cycles that sideways scrolling takes from a game on an MSX2: the camera's move, its part of frame.wait
# but for the waiting, and the interrupts, less what a bar alone takes.

set BAR_ALONE 1500
# From the interrupt to its first instruction and from bar.interrupt.done to its return
set AROUND_INTERRUPT 115

# From here to `end_span`, the cycles count or do not.
proc start_span {counts} {
    charge
    lappend ::spans $counts
}

proc end_span {} {
    charge
    set ::spans [lrange $::spans 0 end-1]
}

proc set_span {counts} {
    charge
    if {[llength $::spans]} {lset ::spans end $counts}
}

proc charge {} {
    if {[lindex $::spans end] eq 1} {incr ::spent [expr {[cycles] - $::charged}]}
    set ::charged [cycles]
}

proc close_frame {} {
    lappend ::spent_in_frames [expr {$::spent - $::BAR_ALONE}]
    set ::spent 0
}

# `move` and `moved` are the places before and after the game's call of the camera. It gives its breakpoints.
proc count_scrolling {move moved} {
    set ::spent 0
    set ::spent_in_frames {}
    set ::charged [cycles]
    wait_for $moved
    set ::spans {}
    set waits [lmap place {finish_flip wait_for_rows.wait wait_for_edges wait_for_jobs prepare.sleep} {
        if {![msxkit::has slide.$place]} continue
        list slide.$place {set_span 0}
    }]
    lmap {place script} [list \
        $move {start_span 1} $moved end_span \
        slide.prepare {start_span 1} frame.commit {if {[llength $::spans]} end_span} \
        {*}[concat {*}$waits] slide.try_flip.ready {set_span 1} slide.prepare.edges {set_span 1} \
        slide.after_flip {start_span 1; debug set_bp -once [peek16 [reg sp]] {} end_span} \
        frame.interrupt {start_span 1} bar.interrupt.done {incr ::spent $::AROUND_INTERRUPT; end_span} \
        frame.interrupt.slide+3 {end_span; start_span 0; close_frame} frame.shortcut.old_primary+1 end_span \
    ] {whenever $place $script}
}

# The mean from VSYNC to VSYNC.
proc scrolling_cycles {} {
    set all [lrange $::spent_in_frames 2 end]
    expr {[tcl::mathop::+ {*}$all] / [llength $all]}
}
