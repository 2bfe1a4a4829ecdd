# Every helper of the first release's Tcl library.

test "keys, joysticks and time" {
    hold right 10
    expect_eq [hero x] 50
    press down
    frames 4
    release down
    joystick 1 left
    wait_until {[hero x] < 45} 1
    joystick 1 {}
    expect_eq [hero y] 44 "the hero's y"
    set before [cycles]
    set ::reads 0
    whenever input.read {incr ::reads}
    seconds 1
    expect {abs([cycles] - $before - 3579545) < 100 && $::reads in {50 51 59 60}}
    wait_for input.read 1
    expect_eq [reg pc] [address input.read]
    note "on a [target]"
    expect_eq [catch {fail why} said] 1
    expect_eq $said why
}

test "memory and calls" {
    set_word wall+Box.x -2
    set_byte wall.width 200
    expect_eq [list [word wall.x] [signed_word wall.x] [byte wall.width] [signed_byte wall.width]] {65534 -2 200 -56}
    expect_eq [bytes wall 3] {254 255 16}
    set result [call use_hardware]
    expect {[dict get $result a] == 255 && [dict get $result cycles] > 500}
    expect_eq [list [vdpreg 7] [debug read VRAM 0x17FFF]] {4 77}
}

test "actors, levels and cells" {
    expect_eq [lindex [actors FOE] 0] [dict merge [lindex [actors foe] 0] {
        state foe class FOE x 120 y 40 speed_x 0 speed_y 0 width 12 height 12 health 9 counter 0 timer 0
    }]
    expect_eq [word [dict get [lindex [actors FOE] 0] address]+Actor.x] 120
    hold right 80
    expect_eq [llength [actors]] 1
    expect_eq [lmap x {0 72 80 96 112} {kind_at $x 80}] {SOLID FREE COIN DOOR LADDER_TOP}
    expect_eq [kind_at 160 160] SOLID
    expect_eq [levels] {field yard}
    go_to_level yard
    expect_eq [current_level] yard
    expect_eq [lmap x {80 96 112} {kind_at $x 80}] {COIN HAZARD ONE_WAY}
    restart
    expect_eq [current_level] field
}

test "the screen" {
    frames 2
    expect_eq [pixels 0 0 8 2] {71117111 11171117}
    expect_eq [lrange [colours] 0 2] {000 700 070}
    expect_eq [dict get [lindex [sprites] 0] y] 36
    expect_picture field 8 0 248 212
    expect_picture bar 0 192 64 20
    save_screenshot build/screen.png 2
    start_gif build/play.gif 2
    frames 6
    stop_gif
    press esc
    seconds 2
    expect {[string match "*The game has ended.*" [screen_text]]}
}

test -cold -if {[has_opll]} "sound" {
    record_sound written
    wait_for frame.wait 60
    wait_until {![is_silent]}
    expect {[llength $::written] > 20 && [opll_register 0x0E] & 0x20}
    save_sound build/song.wav 1
    expect {[file size build/song.wav] > 40000}
    expect_eq [dict get [call music.take_cue] a] 3
}

test -if {[has_drive]} "a protected disk" {
    protect_disk
    expect_eq [dict get [call save.write a 0 hl greeting bc 5] a] [address save.PROTECTED]
}
