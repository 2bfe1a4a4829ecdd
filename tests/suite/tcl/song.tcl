source [file dirname [info script]]/compare.tcl

test -cold "the chips get the converter's writes, frame by frame" {
    begin_song
    expect_song [llength $::given(writes)]
    expect {![is_silent]}
}
