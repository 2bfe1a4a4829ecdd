; Every routine, variable and asset that the first release's manual or games name.
        DW View
        DW View.line
        DW View.mode
        DW View.page
        DW View.sprites
        DW View.x
        DW View.x_back
        DW View.y
        DW actor.animate
        DW actor.carry
        DW actor.change_animation
        DW actor.change_state
        DW actor.clear
        DW actor.draw_all
        DW actor.face
        DW actor.face_its_way
        DW actor.find
        DW actor.for_each
        DW actor.go_forward
        DW actor.is_in_state
        DW actor.is_in_view
        DW actor.overlap
        DW actor.pool
        DW actor.remove
        DW actor.set_state
        DW actor.spawn
        DW actor.spawn_from
        DW actor.spawn_objects
        DW actor.swap
        DW actor.throw
        DW actor.update
        DW bar.hide
        DW bar.show
        DW bios.invoke
        DW body.accelerate
        DW body.bounce
        DW body.climb
        DW body.drop
        DW body.fall
        DW body.fastest_fall
        DW body.gravity
        DW body.is_at_ledge
        DW body.jump
        DW body.launch
        DW body.move
        DW body.turn
        DW box.is_free_at
        DW box.is_next_to
        DW box.kind_across
        DW box.kind_down
        DW box.move
        DW box.move_through
        DW box.nudge
        DW box.touches
        DW box.walk
        DW camera.always_flips
        DW camera.centre
        DW camera.follow
        DW camera.move_to
        DW camera.place
        DW camera.slack_x
        DW camera.slack_y
        DW camera.top_speed
        DW camera.x
        DW camera.y
        DW effect.play
        DW effect.stop_all
        DW effects.beep
        DW effects.click
        DW fade.from_black
        DW fade.from_silence
        DW fade.level
        DW fade.set_darkness
        DW fade.to_black
        DW fade.to_silence
        DW field.END
        DW fonts.bits
        DW fonts.main
        DW frame.count
        DW frame.dropped
        DW frame.pause
        DW frame.show_load
        DW frame.wait
        DW input.direction
        DW input.held
        DW input.pressed
        DW input.read
        DW level.animate
        DW level.animation_budget
        DW level.animations
        DW level.cell_at
        DW level.current
        DW level.draw
        DW level.find_block
        DW level.find_spawn
        DW level.height
        DW level.kinds
        DW level.load
        DW level.redraw
        DW level.remove_block
        DW level.remove_cell
        DW level.set_cell
        DW level.spawns
        DW level.tiles
        DW level.trigger_at
        DW level.triggers
        DW level.width
        DW levels.field
        DW levels.yard
        DW medium.IS_CARTRIDGE
        DW memory.DISK_BUFFER
        DW memory.LOADER
        DW memory.PROGRAM
        DW memory.PROGRAM_LIMIT
        DW memory.RESIDENT
        DW memory.STACK_BOTTOM
        DW memory.TOP
        DW memory.UNPACKED
        DW music.is_playing
        DW music.mute
        DW music.pause
        DW music.play
        DW music.restart
        DW music.resume
        DW music.set_volume
        DW music.stop
        DW music.take_cue
        DW music.unmute
        DW opll.is_present
        DW palettes.main
        DW palettes.night
        DW palettes.title
        DW pictures.title
        DW quit.game
        DW random.below
        DW random.next
        DW random.seed
        DW save.automatically
        DW save.erase
        DW save.last_result
        DW save.read
        DW save.write
        DW screen.clear
        DW screen.fill
        DW screen.hide
        DW screen.load_picture
        DW screen.run_command
        DW screen.show
        DW slots.call_in_system
        DW songs.theme
        DW sprite.begin
        DW sprite.draw
        DW sprite.draw_box
        DW sprite.draw_on_screen
        DW sprite.finish
        DW sprites.hero
        DW sprites.hero.frame0
        DW sprites.hero.frame1
        DW sprites.hero.frames
        DW sprites.hero.mirrored
        DW sprites.hero.mirrored.frame0
        DW sprites.hero.mirrored.frame1
        DW sprites.hero.mirrored.frames
        DW sprites.hero.mirrored.still
        DW sprites.hero.mirrored.walk
        DW sprites.hero.still
        DW sprites.hero.walk
        DW text.height
        DW text.letter
        DW text.number
        DW text.paper
        DW text.print
        DW text.print_centred
        DW text.set_font
        DW text.width
        DW vdp.darkness
        DW vdp.set_palette
        DW vdp.set_register
        DW vdp.write
        DW vdp.write_at
        DW vram.BAR & $FFFF
        DW vram.FONTS & $FFFF
        DW vram.LINE_SIZE
        DW vram.MESSAGE_FONT & $FFFF
        DW vram.MESSAGE_TEXT & $FFFF
        DW vram.NO_SPRITES & $FFFF
        DW vram.OTHER_SPRITES
        DW vram.PAGE_SIZE
        DW vram.SCREEN
        DW vram.SHOW_BAR
        DW vram.SHOW_NO_SPRITES
        DW vram.SHOW_PAGE_0
        DW vram.SHOW_PAGE_1
        DW vram.SHOW_SPRITES
        DW vram.SPRITE_PATTERNS & $FFFF
        DW vram.SPRITE_PLACES
        DW vram.SPRITE_TABLES & $FFFF
        DW vram.TILES & $FFFF

; Constants and fields, which games count on and put in their saves.
        ASSERT Actor == 56
        ASSERT Actor.animation == 17
        ASSERT Actor.blink == 29
        ASSERT Actor.cast == 16
        ASSERT Actor.class == 30
        ASSERT Actor.counter == 36
        ASSERT Actor.data == 37
        ASSERT Actor.facing == 24
        ASSERT Actor.frame == 22
        ASSERT Actor.health == 35
        ASSERT Actor.height == 5
        ASSERT Actor.hits == 12
        ASSERT Actor.object == 31
        ASSERT Actor.partner == 33
        ASSERT Actor.speed_x == 6
        ASSERT Actor.speed_y == 8
        ASSERT Actor.state == 13
        ASSERT Actor.step == 19
        ASSERT Actor.ticks == 21
        ASSERT Actor.timer == 15
        ASSERT Actor.touch_height == 28
        ASSERT Actor.touch_width == 27
        ASSERT Actor.touch_x == 25
        ASSERT Actor.touch_y == 26
        ASSERT Actor.width == 4
        ASSERT Actor.x == 0
        ASSERT Actor.x_fraction == 10
        ASSERT Actor.y == 2
        ASSERT Actor.y_fraction == 11
        ASSERT Body == 13
        ASSERT Body.height == 5
        ASSERT Body.hits == 12
        ASSERT Body.speed_x == 6
        ASSERT Body.speed_y == 8
        ASSERT Body.width == 4
        ASSERT Body.x == 0
        ASSERT Body.x_fraction == 10
        ASSERT Body.y == 2
        ASSERT Body.y_fraction == 11
        ASSERT Box == 6
        ASSERT Box.height == 5
        ASSERT Box.width == 4
        ASSERT Box.x == 0
        ASSERT Box.y == 2
        ASSERT SLOT_EXPANDED_BIT == 7
        ASSERT SLOT_PRIMARY == 3
        ASSERT State == 6
        ASSERT State.animation == 0
        ASSERT State.cast == 2
        ASSERT State.frames == 5
        ASSERT State.on_touch == 3
        ASSERT actor.CARRIED == 3
        ASSERT actor.COUNT == 32
        ASSERT actor.FOE == 1
        ASSERT actor.HERO == 2
        ASSERT actor.NONE == 0
        ASSERT bar.HEIGHT == 20
        ASSERT bar.TOP == 192
        ASSERT bios.CALLF == 48
        ASSERT bios.CALSLT == 28
        ASSERT bios.CGTABL == 4
        ASSERT bios.CHGET == 159
        ASSERT bios.CHGMOD == 95
        ASSERT bios.CHPUT == 162
        ASSERT bios.ENASLT == 36
        ASSERT bios.EXPTBL == 64705
        ASSERT bios.EXTROM == 351
        ASSERT bios.FORCLR == 62441
        ASSERT bios.HIMEM == 64586
        ASSERT bios.HOOK_SIZE == 5
        ASSERT bios.H_KEYI == 64922
        ASSERT bios.H_RUNC == 65227
        ASSERT bios.H_TIMI == 64927
        ASSERT bios.INIPLT == 321
        ASSERT bios.KEYINT == 56
        ASSERT bios.KILBUF == 342
        ASSERT bios.MODE == 64252
        ASSERT bios.MODE_128K_VRAM == 4
        ASSERT bios.MSXVER == 45
        ASSERT bios.RDSLT == 12
        ASSERT bios.RG0SAV == 62431
        ASSERT bios.RG8SAV == 65511
        ASSERT bios.SCRMOD == 64687
        ASSERT bios.SECONDARY_SLOTS == 65535
        ASSERT bios.SLTTBL == 64709
        ASSERT bios.WRSLT == 20
        ASSERT body.CLIMBING == 16
        ASSERT box.HIT_DOWN == 2
        ASSERT box.HIT_LEFT == 4
        ASSERT box.HIT_RIGHT == 8
        ASSERT box.HIT_SIDE == 12
        ASSERT box.HIT_UP == 1
        ASSERT class.EXIT == 1
        ASSERT class.FOE == 2
        ASSERT class.HERO == 3
        ASSERT dos.BDOS == 62333
        ASSERT dos.BOOT_ENTRY == 49182
        ASSERT dos.BOOT_SECTOR == 49152
        ASSERT dos.BOTTOM == 62283
        ASSERT dos.ENABLE_RAM == 62315
        ASSERT dos.ENABLE_ROM == 62312
        ASSERT dos.ERROR_POINTER == 62243
        ASSERT dos.H_BDOS == 62257
        ASSERT dos.RAM_SLOTS == 62273
        ASSERT dos.READ_SECTORS == 47
        ASSERT dos.SECTOR_SIZE == 512
        ASSERT dos.SET_ADDRESS == 26
        ASSERT dos.START_BASIC == 16418
        ASSERT dos.WRITE_SECTORS == 48
        ASSERT effect.SLOTS == 4
        ASSERT fade.BLACK == 7
        ASSERT field.CLASS == 0
        ASSERT field.HEIGHT == 8
        ASSERT field.WIDTH == 6
        ASSERT field.X == 2
        ASSERT field.Y == 4
        ASSERT fonts.bits.HEIGHT == 8
        ASSERT fonts.bits.WIDTH == 8
        ASSERT fonts.main.HEIGHT == 8
        ASSERT fonts.main.WIDTH == 6
        ASSERT input.DOWN == 2
        ASSERT input.ESCAPE == 64
        ASSERT input.FIRE_1 == 16
        ASSERT input.FIRE_2 == 32
        ASSERT input.LEFT == 4
        ASSERT input.RIGHT == 8
        ASSERT input.UP == 1
        ASSERT kind.COIN == 5
        ASSERT kind.DOOR == 198
        ASSERT kind.EDGE == 255
        ASSERT kind.FREE == 0
        ASSERT kind.HAZARD == 4
        ASSERT kind.LADDER == 3
        ASSERT kind.LADDER_TOP == 67
        ASSERT kind.NUMBER == 63
        ASSERT kind.ONE_WAY == 66
        ASSERT kind.SOLID == 193
        ASSERT level.CELL_SIZE == 8
        ASSERT levels.field.COLUMNS == 40
        ASSERT levels.field.ROWS == 30
        ASSERT levels.field.SPAWN_COUNT == 2
        ASSERT levels.field.TRIGGER_COUNT == 1
        ASSERT levels.field.property.TIME == 99
        ASSERT levels.field.spawn.START == 0
        ASSERT levels.field.spawn.START.X == 40
        ASSERT levels.field.spawn.START.Y == 40
        ASSERT levels.field.trigger.GATE == 0
        ASSERT levels.field.trigger.GATE.X == 200
        ASSERT levels.field.trigger.GATE.Y == 16
        ASSERT levels.yard.COLUMNS == 40
        ASSERT levels.yard.ROWS == 30
        ASSERT levels.yard.SPAWN_COUNT == 0
        ASSERT levels.yard.TRIGGER_COUNT == 0
        ASSERT music.DRUMS == 12
        ASSERT music.LOUDEST == 15
        ASSERT music.PSG_A == 9
        ASSERT music.PSG_B == 10
        ASSERT music.PSG_C == 11
        ASSERT opcode.ADD_HL_DE == 25
        ASSERT opcode.BIT_6_HL == 118
        ASSERT opcode.BIT_7_HL == 126
        ASSERT opcode.CALLF == 247
        ASSERT opcode.CALL_ == 205
        ASSERT opcode.JP_ == 195
        ASSERT opcode.JR_ == 24
        ASSERT opcode.LD_ADDRESS_A == 50
        ASSERT opcode.LD_A_ADDRESS == 58
        ASSERT opcode.LD_B == 6
        ASSERT opcode.LD_HL == 33
        ASSERT opcode.NOP_ == 0
        ASSERT opcode.RET_ == 201
        ASSERT opll.KEY == 32
        ASSERT opll.KEY_ON == 16
        ASSERT opll.PITCH_LOW == 16
        ASSERT opll.RHYTHM == 14
        ASSERT opll.RHYTHM_ON == 32
        ASSERT opll.VOICES == 9
        ASSERT opll.VOLUME == 48
        ASSERT port.KEY_COLUMNS == 169
        ASSERT port.KEY_ROW == 170
        ASSERT port.OPLL_ADDRESS == 124
        ASSERT port.OPLL_DATA == 125
        ASSERT port.PRIMARY_SLOTS == 168
        ASSERT port.PSG_ADDRESS == 160
        ASSERT port.PSG_READ == 162
        ASSERT port.PSG_WRITE == 161
        ASSERT port.VDP_CONTROL == 153
        ASSERT port.VDP_DATA == 152
        ASSERT port.VDP_INDIRECT == 155
        ASSERT port.VDP_PALETTE == 154
        ASSERT property.POWER == 10
        ASSERT psg.JOYSTICK_IN == 14
        ASSERT psg.JOYSTICK_OUT == 15
        ASSERT psg.MIXER == 7
        ASSERT psg.MIXER_ALL_OFF == 191
        ASSERT psg.VOLUME == 8
        ASSERT save.DONE == 0
        ASSERT save.FAILED == 4
        ASSERT save.MOST_BYTES == 1018
        ASSERT save.NOTHING == 1
        ASSERT save.OTHER_DISK == 3
        ASSERT save.PROTECTED == 2
        ASSERT save.SLOTS == 4
        ASSERT save.UNAVAILABLE == 5
        ASSERT screen.HEIGHT == 212
        ASSERT screen.WIDTH == 256
        ASSERT sprite.SIZE == 16
        ASSERT sprite.SLOTS == 32
        ASSERT sprites.hero.BOX_HEIGHT == 12
        ASSERT sprites.hero.BOX_WIDTH == 12
        ASSERT sprites.hero.FRAME_COUNT == 2
        ASSERT sprites.hero.HEIGHT == 16
        ASSERT sprites.hero.WIDTH == 16
        ASSERT text.CLEAR == 255
        ASSERT vdp.ADDRESS_HIGH == 14
        ASSERT vdp.BORDER == 7
        ASSERT vdp.BY_BYTES == 64
        ASSERT vdp.COMMAND == 46
        ASSERT vdp.COMMAND_NY == 42
        ASSERT vdp.COMMAND_STATUS == 2
        ASSERT vdp.COMMAND_SX == 32
        ASSERT vdp.DISPLAY_ON == 64
        ASSERT vdp.GRAPHIC_4 == 6
        ASSERT vdp.HMMM == 208
        ASSERT vdp.HMMV == 192
        ASSERT vdp.INDIRECT_SELECT == 17
        ASSERT vdp.INTERRUPT_LINE == 19
        ASSERT vdp.IN_BORDER == 64
        ASSERT vdp.IS_V9958 == 4
        ASSERT vdp.LARGE_SPRITES == 2
        ASSERT vdp.LINES_212 == 128
        ASSERT vdp.LINE_INTERRUPT == 16
        ASSERT vdp.LINE_STATUS == 1
        ASSERT vdp.LMMM == 144
        ASSERT vdp.LMMV == 128
        ASSERT vdp.MODE_0 == 0
        ASSERT vdp.MODE_1 == 1
        ASSERT vdp.MODE_2 == 8
        ASSERT vdp.MODE_3 == 9
        ASSERT vdp.MODE_4 == 25
        ASSERT vdp.NAME_TABLE == 2
        ASSERT vdp.PALETTE_SELECT == 16
        ASSERT vdp.PALETTE_SIZE == 32
        ASSERT vdp.PAL_TIMING == 2
        ASSERT vdp.PATTERN_TABLE == 4
        ASSERT vdp.SCROLL_X == 26
        ASSERT vdp.SCROLL_X_BACK == 27
        ASSERT vdp.SCROLL_Y == 23
        ASSERT vdp.SOLID_COLOUR_0 == 32
        ASSERT vdp.SPRITE_PATTERNS == 6
        ASSERT vdp.SPRITE_TABLE == 5
        ASSERT vdp.SPRITE_TABLE_HIGH == 11
        ASSERT vdp.STATUS_SELECT == 15
        ASSERT vdp.TEXT_1 == 16
        ASSERT vdp.TO_REGISTER == 128
        ASSERT vdp.TO_WRITE == 64
        ASSERT vdp.TWO_PAGES_MASKED == 3
        ASSERT vdp.UNLESS_0 == 8
        ASSERT vdp.VRAM_64K_CHIPS == 8
        ASSERT vdp.VSYNC_INTERRUPT == 32
