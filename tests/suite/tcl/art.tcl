source [file dirname [info script]]/compare.tcl

proc expect_level {name} {
    call level.load hl levels.$name
    call level.draw
    expect_rows [screen_colours] $::given($name) "the level $name"
}

proc expect_hero {} {
    call sprite.begin
    call sprite.draw hl sprites.hero de 40 bc 30
    call sprite.draw hl sprites.hero.mirrored de 56 bc 30
    call sprite.finish
    call frame.show_now
    expect_eq [llength [sprites]] 4 "the number of hardware sprites"
    expect_rows [sprite_colours 40 30 32 16] $::given(hero) "the hero"
}

test "levels with one tileset share a page, which is read once" {
    expect_level one
    expect_hero
    whenever file.read_to_vram {error "the tiles were read again"}
    expect_level two
}

test "a level may use a whole page, and the sprites keep their colours in its palette" {
    expect_level two
    expect_level wide
    expect_hero
    expect_level one
}

test "a picture" {
    call screen.load_picture hl pictures.title
    expect_rows [screen_colours] $::given(title) "the picture"
}

test "an animation lists its times and frames" {
    set frame [address sprites.hero.mirrored.frame0]
    expect_eq [bytes sprites.hero.mirrored.blink 6] [list 3 [expr {$frame & 255}] [expr {$frame >> 8}] 0 0 0]
}
