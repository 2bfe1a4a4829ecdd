test "registers go to a scene and back, and its variables start afresh" {
    expect_eq [current_scene] ""
    foreach turn {1 2} {expect_eq [dict get [call scene.call hl scenes.outer a 100 b 5] a] 116}
}

test "a scene brings its texts" {
    expect_eq [text_at [dict get [call scene.call hl scenes.inner] hl]] Welcome
}

test "a level's scene comes with it, and comes back after another" {
    call level.load hl levels.lair
    expect_eq [dict get [call call_foe] a] 77
    set ::seen {}
    foreach label {outer inner} {whenever $label [list lappend ::seen $label]}
    call scene.call hl scenes.outer
    expect_eq [list $::seen [current_scene] [dict get [call call_foe] a]] {{outer inner} foes 77}
}
