source [file dirname [info script]]/compare.tcl

test "VRAM holds the map, and the sprites show the player" {
    frames 2
    expect_screen
    expect_rows [sprite_colours 16 16 16 16] $::given(sprite) "the player"
}

test "a sprite is clipped at every edge" {
    frames 2
    set whole [sprite_colours 16 16 16 16]
    foreach {x y shows} {-15 50 1 -16 50 0 -1 -1 1 255 50 1 256 50 0 241 0 1 50 -15 1 50 -16 0 50 211 1 50 216 0 50 217 0 300 50 0} {
        call sprite.begin
        call sprite.draw hl sprites.player de $x bc $y
        call sprite.finish
        call frame.show_now
        expect_eq [expr {[llength [sprites]] > 0}] $shows "whether it shows at ($x, $y)"
        if {$shows} {expect_rows [sprite_colours $x $y 16 16] $whole "the sprite at ($x, $y)"}
    }
}
