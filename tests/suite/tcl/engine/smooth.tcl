source [file dirname [info script]]/sliding.tcl

set lowest [expr {max(0, [llength $::given(map)] - 192)}]

proc wander {count top_speed} {
    set way {1 1}
    for {set frame 0} {$frame < $count} {incr frame} {
        lassign [set camera [expect_next_frame]] x y
        set seen($camera) 1
        if {[random 20] == 0 || $frame % 100 > 85} {
            set way [lmap axis {x y} {expr {[random [expr {2 * $top_speed + 1}]] - $top_speed}}]
        }
        put target [expr {$x + [lindex $way 0]}] [expr {$y + [lindex $way 1]}]
    }
    expect {[array size seen] > $count / 5 && $::compared > $count}
}

test "a pixel a frame, with the bar and music" {
    call bar.show
    call music.play hl songs.theme
    start_sliding 121 70
    wander 400 1
}

test "as fast as the camera goes, with the bar" {
    call bar.show
    start_sliding 200 150
    wander 250 7
}

test "turning round at any distance after the pages have changed places" {
    call bar.show
    start_sliding 140 0
    foreach speed {1 2 5} {
        set_byte camera.top_speed $speed
        foreach distance {2 4 8 14} {
            foreach x [list [expr {136 - $distance}] [expr {136 + $distance}]] {travel $x 0}
        }
    }
}

test "two moves in one frame, and then back" {
    call bar.show
    foreach {start far back} {125 138 134 146 133 137} {
        start_sliding $start 0
        set_word each_frame 0
        call move_twice de $far hl 0
        put target $far 0
        each_frame scroll
        set_byte camera.top_speed 7
        travel $back 0
    }
}

test "a camera that stops and goes, and moves late in its frames" {
    call bar.show
    start_sliding 121 70
    each_frame scroll_last
    for {set leg 0} {$leg < 40} {incr leg} {
        set_word chores [expr {1 + [random 1400]}]
        set_byte camera.top_speed [expr {1 + [random 2]}]
        lassign [position camera.x] x y
        travel [expr {max(0, min(200, $x + [random 17] - 8))}] [expr {max(0, min($::lowest, $y + [random 9] - 4))}]
        for {set rest [random 9]} {$rest > 0} {incr rest -1} expect_next_frame
    }
}

# The ring's seam is at other lines of the picture.
set HEIGHTS [lsort -unique -integer [lmap y {20 60 124 132 190 205 230} {expr {min($y, $lowest)}}]]

test "the edges are in time however slow the song is" {
    call bar.show
    start_sliding 121 0
    # 9,000 cycles: ld b,0; djnz $; djnz $; ld b,128; djnz $; ret
    debug write_block memory [address scratch] [binary format c* {6 0 16 254 16 254 6 128 16 254 0xC9}]
    set_word frame.hook.song [address scratch]
    set_byte camera.top_speed 1
    foreach y $::HEIGHTS {
        start_sliding 121 $y
        foreach x {124 121} {travel $x $y}
    }
}

test "and in a frame that borrows from the next" {
    call bar.show
    whenever slide.show_if_early.show {incr ::borrowed}
    set work 1800
    foreach y $::HEIGHTS {
        start_sliding 121 $y
        each_frame scroll_late
        set ::borrowed 0
        for {incr work -450} {$work < 2600} {incr work 30} {
            set before $::borrowed
            foreach {x chores} [list 122 $work 121 1] {
                set_word chores $chores
                put target $x $y
                expect_next_frame
            }
            if {$before && $::borrowed == $before} break
        }
        expect {$::borrowed > 0}
    }
}

test "a late frame is shown only if its edges can be drawn before the picture begins" {
    call bar.show
    start_sliding 121 13
    each_frame scroll_late
    set first [expr {[vdpreg 9] & 2 ? 101 : 50}]
    set ::starts {}
    whenever slide.send_edge {set ::is_edge 1}
    whenever slide.send_job {
        if {[info exists ::is_edge]} {lappend ::starts [expr {([cycles] - $::last_vsync) / 228.0}]}
        unset -nocomplain ::is_edge
    }
    set CHORE 29
    for {set cycles 30000} {$cycles < 60000} {incr cycles 150} {
        foreach work [list [expr {$cycles / $CHORE}] 1] {
            wait_for frame.wait.awake
            set_word chores $work
            put target [expr {$work > 1 ? 122 : 121}] 13
            wait_for frame.wait
        }
    }
    set latest [tcl::mathfunc::max {*}$::starts]
    note "the latest copy starts $latest lines after VSYNC"
    expect {$latest > 40 && $latest + 2 < $first + 1}
}

test "without the bar" {
    start_sliding 90 3
    wander 250 3
}

test "the camera stops where the level's edges meet the window's, and the test's pictures know that" {
    set width [string length [lindex $::given(map) 0]]
    foreach {wanted x} [list -99 -8 9999 [expr {$width - 248}]] {
        call camera.place de $wanted hl 0
        call level.draw
        expect_eq [signed camera.x] $x
        expect_rows [string map {8 0} [pixels]] [lmap row [window $x 0] {string range $row 8 end-8}] "the picture"
    }
}
