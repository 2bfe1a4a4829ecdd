# What the tests of sprites share.
source [file dirname [info script]]/common.tcl

# Draws a list of frames, each with its x and y, in every frame from now on.
proc crowd {all} {
    set bytes ""
    foreach {frame x y} $all {append bytes [binary format sss $x $y [address sprites.$frame]]}
    debug write_block memory [address crowd] "$bytes[binary format sss 0 0 0]"
    each_frame draw_crowd
    frames 3
}
