source [file dirname [info script]]/common.tcl

proc wander {count} {
    set width [string length [lindex $::given(map) 0]]
    each_frame scroll
    for {set frame 0} {$frame < $count} {incr frame} {
        wait_for frame.wait
        # The next frame is ready, and must not have spoilt the one that is still on the screen.
        if {[info exists shown] && [byte frame.view] == [byte frame.next] && ($::given(is_plus) || [lindex $shown 0] == [signed camera.x])} {
            expect_view {*}$shown
        }
        set shown [position camera.x]
        set seen($shown) 1
        wait_for scroll
        expect_view {*}$shown
        if {[random 25] == 0} {set way [list [expr {[random 19] - 9}] [expr {[random 19] - 9}]]}
        if {![info exists way]} {set way {5 3}}
        lassign $shown x y
        if {!$::given(is_plus)} {
            put target [expr {[random 30] ? $x : [random $width]}] [expr {$y + [lindex $way 1]}]
        } else {
            put target [expr {$x + [lindex $way 0]}] [expr {$y + [lindex $way 1]}]
        }
    }
    expect {[array size seen] > $count / 3}
}

test "without the bar" {wander 400}

test "with the bar" {
    call bar.show
    call camera.place de 200 hl 150
    call level.draw
    put target {*}[position camera.x]
    wander 300
}

test "the camera keeps a box in view, and stops at the level's edges" {
    set width [string length [lindex $::given(map) 0]]
    set height [llength $::given(map)]
    put thing 0 0
    call camera.centre ix thing
    call level.draw
    expect_eq [position camera.x] [list [expr {$::given(is_plus) ? -8 : 0}] 0]
    set flips 0
    foreach step {4 -4} {
        for {set count 0} {$count < $width / 4} {incr count} {
            lassign [position thing] x y
            put thing [set x [lindex [sorted [list 0 [incr x $step] [expr {$width - 16}]]] 1]] [set y [lindex [sorted [list 0 [incr y $step] [expr {$height - 16}]]] 1]]
            incr flips [asks camera.follow ix thing]
            lassign [position camera.x] left top
            expect {$x + 7 >= $left && $x + 7 < $left + 256 && $y >= $top && $y + 16 <= $top + 212}
        }
        call frame.show_now
        expect_view $left $top
        if {$step > 0} {expect_eq [list $left $top] [list [expr {$width - 256}] [expr {$height - 212}]]}
    }
    expect_eq $flips [expr {$::given(is_plus) ? 0 : 4}]
}

test "any machine can be told to flip" {
    set_byte camera.always_flips 1
    put thing 300 100
    call camera.centre ix thing
    call level.draw
    expect_eq [list [signed camera.x] [view_register 25]] {256 0}
    expect_view {*}[position camera.x]
}
