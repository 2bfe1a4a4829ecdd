source [file dirname [info script]]/common.tcl

test "what was there before is gone" {
    for {set page 0} {$page < 2} {incr page} {debug write_block VRAM [expr {$page * 0x8000}] [string repeat \x77 0x8000]}
    call camera.place de 100 hl 100
    call level.draw
    expect_view [signed camera.x] 0
}
