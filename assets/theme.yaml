# The editor's look, in pygame_gui's theme format. Sizes are for 100%, and are multiplied by the interface scale.

# Self-painted elements read these through app/editor/kit/theme.py.
palette:
  colours:
    window: &window "#111215"
    well: &well "#16171b"
    panel: &panel "#202226"
    header: &header "#292c32"
    raised: &raised "#33373e"
    line: &line "#42464f"
    faint: &faint "#6c717c"
    muted: &muted "#a3a8b2"
    text: &text "#e2e5eb"
    white: &white "#ffffff"
    black: "#000000"
    accent: &accent "#4c8dff"
    primary: &primary "#3472e4"
    selected: &selected "#2b416e"
    focus: "#9cc2ff"
    keyed: &keyed "#ffc44d"
    red: &red "#ff5c5c"
    green: &green "#5cd08c"
    clear: &clear "#00000000"
  # This one font of pygame_gui's has both Latin and Chinese.
  font: &font {name: editor, size: 13, regular_path: NotoSansSC-Regular.otf}
  misc: &rounded {shape: rounded_rectangle, shape_corner_radius: 4, border_width: 0, shadow_width: 0}

label:
  font: *font
  colours: {normal_text: *text, dark_bg: *clear}
"#small": {font: {<<: *font, size: 12}}
"#title": {font: {<<: *font, size: 15}}
"@muted": {colours: {normal_text: *muted}}
"@faint": {colours: {normal_text: *faint}}
"@accent": {colours: {normal_text: *accent}}
"@warning": {colours: {normal_text: *keyed}}
"@error": {colours: {normal_text: *red}}

button:
  font: *font
  colours: {normal_bg: *raised, hovered_bg: *line, active_bg: *line, normal_text: *text, hovered_text: *text, active_text: *white}
  misc: *rounded
"@primary":
  colours: {normal_bg: *primary, hovered_bg: &bright "#4880e7", active_bg: *bright, normal_text: *white, hovered_text: *white}
"@destructive":
  colours: {hovered_bg: &danger "#a83a3e", active_bg: *danger, hovered_text: *white}
"@flat":
  colours: {normal_bg: *clear, hovered_bg: *raised, active_bg: *raised}
"@unset":
  colours: {normal_text: *faint, hovered_text: *muted}
"@icon":
  colours: {normal_bg: *clear, hovered_bg: *raised, active_bg: *raised, normal_text: *muted, hovered_text: *white}
"@icon_on":
  colours: {normal_bg: *selected, hovered_bg: *selected, active_bg: *selected, normal_text: *white, hovered_text: *white}
"@icon_alert":
  colours: {normal_bg: &alert "#693a3f", hovered_bg: *alert, active_bg: *alert, normal_text: *red, hovered_text: *red}
"@key":
  colours: {normal_bg: *clear, hovered_bg: *clear, active_bg: *clear, normal_text: *faint}
"@key_on":
  colours: {normal_bg: *clear, hovered_bg: *clear, active_bg: *clear, normal_text: *keyed, hovered_text: *keyed}
"@checkbox":
  colours: {normal_bg: *well, hovered_bg: *well, active_bg: *well, normal_border: *line, hovered_border: *accent, active_border: *accent}
  misc: {border_width: 1, shape_corner_radius: 3}
"@checkbox_on":
  prototype: "@primary"
  misc: {shape_corner_radius: 3}
"@switch":
  colours: {normal_bg: *line, normal_text: *muted, hovered_text: *white}
  misc: {shape_corner_radius: 7}
"@switch_on":
  prototype: "@primary"
  misc: {shape_corner_radius: 7}
"@section":
  colours: {normal_bg: *header, hovered_bg: *raised, active_bg: *raised}
  misc: {shape: rectangle}
"@subsection":
  colours: {normal_bg: *clear, hovered_bg: *header, active_bg: *header}
  misc: {shape: rectangle}
"@subsection_off":
  prototype: "@subsection"
  colours: {normal_text: *faint, hovered_text: *faint}

text_entry_line:
  font: *font
  colours: {dark_bg: *well, normal_text: *text, selected_text: *white, selected_bg: *primary, normal_border: *well, text_cursor: *white}
  misc: {<<: *rounded, border_width: 1, padding: [4, 0]}
"@editing": {colours: {normal_border: *accent}}

text_box:
  font: *font
  colours: {dark_bg: *clear, normal_text: *muted, selected_text: *white, selected_bg: *primary}
  misc: {shape: rectangle, shape_corner_radius: 0, border_width: 0, shadow_width: 0, padding: [0, 0], line_spacing: "1.0"}
tool_tip.text_box:
  colours: {dark_bg: *header, normal_text: *text, normal_border: *line}
  misc: {<<: *rounded, border_width: 1, padding: [7, 3]}

vertical_scroll_bar: &scroll_bar
  colours: {dark_bg: *clear}
  misc: {shape: rectangle, border_width: 0, shadow_width: 0, enable_arrow_buttons: "0"}
text_box.vertical_scroll_bar: *scroll_bar
"#sliding_button":
  colours: {normal_bg: *line, hovered_bg: *faint, active_bg: *muted, normal_border: *clear, hovered_border: *clear, active_border: *clear}
  misc: {border_width: 2, shape_corner_radius: 5}

progress_bar:
  colours: {unfilled_bar: *raised, filled_bar: *accent}
  misc: {<<: *rounded, shape_corner_radius: 3}

window:
  colours: {dark_bg: *header, normal_border: *line}
  misc: {shape: rectangle, shape_corner_radius: 6, border_width: 0, shadow_width: 8, enable_title_bar: "0"}
"@dialog":
  colours: {dark_bg: *panel, normal_border: *faint}
  misc: {enable_title_bar: "1", title_bar_height: 42}
"@dialog.#title_bar":
  font: {<<: *font, size: 15}
  colours: {normal_bg: *clear, hovered_bg: *clear, active_bg: *clear}
  misc: {shape: rectangle, border_width: 0, text_horiz_alignment: left, text_horiz_alignment_padding: 16}
"@dialog.#close_button":
  font: {<<: *font, size: 20}
  colours: {normal_bg: *clear, hovered_bg: *clear, active_bg: *clear, normal_text: *muted, hovered_text: *white}
  misc: {shape: rectangle, border_width: 0}
