# Each note is a name and a figure.
source [file dirname [info script]]/common.tcl

test "a box in a long level" {
    note "long_box_mean [tcl::mathfunc::max {*}[box_means]]"
}
