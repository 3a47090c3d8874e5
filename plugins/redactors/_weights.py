"""What each fact adds to a score, in tenths. benchmarks/redaction_fit.py writes this file."""

TENTHS = """
after_bracket=4 after_colon=4 after_comma=4 after_dash=1 after_glued=-2 after_hash=-5 after_is=-10
after_place=-12 after_slash=12 after_start=-10 after_with=22 after_word=-9 alone=3 alone,_capitals=1
alone,_dashed=6 alone,_digit_groups=-14 alone,_eleven=-8 alone,_fours=2 alone,_key_groups=4
alone,_longest=-5 alone,_medium=3 alone,_offer=-2 alone,_short_capitals=-5 before_a_unit=-13
before_end=16 before_figure=-4 before_glue=-8 before_glued=6 before_stop=5 before_word=-14 chosen=9
chosen_decorated=4 chosen:_1_cues=5 chosen:_2_cues=4 chosen:_after_colon=-3 chosen:_after_is=1
chosen:_after_word=3 chosen:_before_glue=3 chosen:_before_glued=-1 chosen:_ends_in_a_year=1
chosen:_few_words=4 chosen:_holds_a_cue=-6 chosen:_introduced=-2 chosen:_last,_after_colon=-2
chosen:_last,_after_start=3 chosen:_lead_is_glue=3 chosen:_lead_is_key=-10
chosen:_lead_is_password=3 chosen:_led_by_nothing=2 chosen:_many_words=-4 chosen:_password_around=6
chosen:_password_before,_sentence=5 chosen:_password_first_before=3 chosen:_password_just_before=3
chosen:_program=-8 chosen:_service_around=3 chosen:_service_before,_sentence=1 chosen:_some_words=4
chosen:_syntax=-5 chosen:_value_before,_far=-3 chosen:_value_just_after=1 code=-14 code_base32=13
code_before,_close=4 code_before,_sentence=11 code_capitals=-2 code_digit_groups=-1 code_fours=16
code_groups=2 code_key_groups=11 code_offer=-33 code_short_capitals=-40 code_small=9
code:_after_a_name=-1 code:_after_colon=7 code:_after_hash=1 code:_after_is=-3 code:_after_place=-3
code:_after_slash=-8 code:_after_start=1 code:_after_with=-1 code:_alone,_capitals=1
code:_alone,_digit_groups=-7 code:_alone,_fours=1 code:_alone,_key_groups=2 code:_alone,_offer=-1
code:_alone,_short_capitals=-3 code:_before_end=-3 code:_before_glue=-10 code:_before_glued=1
code:_before_word=5 code:_few_words=-2 code:_figure_after,_sentence=4 code:_figure_before,_close=-1
code:_figure_before,_far=1 code:_for_first_before=2 code:_introduced=6 code:_key_around=4
code:_key_before,_sentence=8 code:_key_first_before=11 code:_key_just_before=3
code:_last,_after_colon=5 code:_last,_after_glued=-10 code:_last,_after_hash=1
code:_last,_after_is=9 code:_last,_after_place=-3 code:_last,_after_slash=-8
code:_last,_after_start=-7 code:_last,_after_word=11 code:_lead_is_code=-7 code:_lead_is_enter=2
code:_lead_is_glue=-5 code:_lead_is_login=-2 code:_lead_is_password=5 code:_lead_is_pin=-5
code:_lead_is_plain=-17 code:_lead_is_recovery=3 code:_lead_is_wifi=7 code:_led_by_a_secret=-9
code:_led_by_nothing=4 code:_led_by_other=-2 code:_login_after,_sentence=2 code:_login_around=4
code:_login_before,_sentence=4 code:_login_first_after=1 code:_other_after,_sentence=-12
code:_other_before,_sentence=-9 code:_other_first_after=-4 code:_other_first_before=-1
code:_other_just_after=-5 code:_other_just_before=-1 code:_password_before,_sentence=6
code:_password_first_before=7 code:_password_just_before=7 code:_recovery_around=6
code:_recovery_before,_close=6 code:_recovery_first_before=3 code:_recovery_just_before=3
code:_value_after,_sentence=-1 code:_value_before,_sentence=-1 code:_value_first_before=-4
code:_wifi_before,_sentence=3 code:_wifi_first_before=2 code:_wifi_just_before=7 device_after,_far=5
device_after,_sentence=4 device_before,_close=12 device_before,_far=2 device_before,_sentence=10
device_first_after=9 device_just_after=1 ends_in_a_year=-8 enter_after,_sentence=7
enter_before,_close=2 enter_first_before=1 enter_just_before=1 few_words=5 figure_after,_close=-3
figure_after,_far=-16 figure_before,_close=-6 figure_before,_sentence=11 figure_first_after=13
figure_first_before=2 figure_just_after=-1 for_before,_close=3 for_before,_far=6 for_just_before=5
foreign=17 generated=6 generated_punctuation=-15 generated_syllables=9 generated_symbols=11
generated:_2_cues=3 generated:_after_is=1 generated:_after_start=-2 generated:_before_end=4
generated:_before_figure=-4 generated:_before_glue=1 generated:_for_before,_sentence=1
generated:_for_first_before=1 generated:_for_just_before=1 generated:_last,_after_start=1
generated:_led_by_a_secret=2 generated:_program=-1 generated:_service_around=2
generated:_service_before,_sentence=1 generated:_some_words=3 hash=1 hash_hex=1 holds_a_cue=-48
in_a_table=2 introduced=-1 key_first_before=4 key_just_before=3 last,_after_bracket=-1
last,_after_colon=3 last,_after_comma=-9 last,_after_dash=1 last,_after_glued=-6 last,_after_hash=1
last,_after_is=11 last,_after_place=-21 last,_after_start=14 last,_after_with=3 last,_after_word=7
lead_is_code=-10 lead_is_device=-17 lead_is_enter=5 lead_is_glue=-4 lead_is_lock=-4 lead_is_login=7
lead_is_password=12 lead_is_private=1 lead_is_recovery=15 lead_is_site=1 lead_is_value=-9
lead_is_wifi=-30 led_by_a_secret=-4 led_by_name=2 led_by_nothing=6 led_by_other=-5 list_groups=4
list:_1_cues=4 list:_for_before,_close=1 list:_for_first_before=2 list:_for_just_before=1
list:_led_by_a_secret=2 list:_led_by_other=-2 list:_other_before,_close=-2
list:_other_first_before=-3 list:_other_just_before=-3 list:_recovery_around=1
lock_after,_sentence=12 lock_before,_sentence=3 lock_first_after=3 lock_just_before=8
login_after,_sentence=6 login_before,_close=6 login_first_after=4 login_just_after=1
login_just_before=2 mailbox_after,_close=-3 mailbox_after,_sentence=-1 mailbox_around=-7
mailbox_before,_close=-6 mailbox_first_after=-11 mailbox_first_before=3 mailbox_just_before=1
many_words=-28 name_after,_far=-4 name_after,_sentence=-4 name_before,_far=-6
name_before,_sentence=-11 named=-2 named_capital=-8 named_handle=-26 named_joined=16
named_long_small=3 named_mixed=8 named_small=-9 named_two_words=2 named:_after_colon=-2
named:_after_comma=2 named:_after_dash=-2 named:_after_glued=-7 named:_after_place=-7
named:_after_slash=9 named:_after_start=-3 named:_after_word=7 named:_before_a_unit=-7
named:_before_figure=-2 named:_before_glue=-6 named:_before_glued=-6 named:_before_stop=9
named:_before_word=7 named:_device_after,_sentence=5 named:_device_first_after=4
named:_ends_in_a_year=-9 named:_enter_after,_sentence=5 named:_enter_before,_close=2
named:_few_words=5 named:_figure_after,_far=3 named:_figure_before,_close=-1
named:_figure_before,_sentence=-3 named:_figure_just_before=2 named:_for_after,_sentence=5
named:_for_before,_far=1 named:_for_just_before=3 named:_foreign=5 named:_holds_a_cue=-21
named:_in_a_table=3 named:_introduced=-9 named:_key_before,_sentence=2 named:_key_first_before=1
named:_last,_after_colon=4 named:_last,_after_comma=-6 named:_last,_after_dash=1
named:_last,_after_glued=5 named:_last,_after_is=1 named:_last,_after_place=-9
named:_last,_after_slash=8 named:_last,_after_word=-10 named:_lead_is_device=-15
named:_lead_is_enter=-17 named:_lead_is_figure=1 named:_lead_is_glue=-7 named:_lead_is_key=-7
named:_lead_is_lock=1 named:_lead_is_login=7 named:_lead_is_password=11 named:_lead_is_service=-6
named:_lead_is_wifi=-14 named:_led_by_a_secret=-5 named:_led_by_name=1 named:_led_by_nothing=-5
named:_led_by_other=5 named:_lock_just_before=1 named:_login_after,_sentence=2 named:_login_around=5
named:_login_before,_sentence=2 named:_login_just_before=8 named:_mailbox_before,_sentence=1
named:_mailbox_first_before=2 named:_mailbox_just_before=2 named:_password_around=11
named:_password_before,_far=3 named:_password_before,_sentence=11 named:_password_first_before=2
named:_reply=1 named:_service_after,_close=5 named:_service_after,_far=1 named:_service_around=2
named:_service_before,_far=2 named:_service_before,_sentence=2 named:_service_first_after=8
named:_site_after,_sentence=1 named:_some_words=-6 named:_value_after,_close=-3
named:_value_after,_sentence=20 named:_value_before,_close=2 named:_value_before,_sentence=3
named:_value_first_after=4 named:_value_first_before=4 named:_value_just_after=5
named:_value_just_before=6 named:_wifi_after,_sentence=7 named:_wifi_around=4
named:_wifi_first_after=6 number=-15 number_dial=13 number_digit_pair=-20 number_digits=12
number_keypad=28 number_long_number=22 number_pin=4 number_round=-40 number_three_digits=-5
number_year=-41 number:_after_bracket=1 number:_after_colon=2 number:_after_comma=-1
number:_after_hash=-5 number:_after_is=-4 number:_after_slash=3 number:_after_with=10
number:_after_word=-17 number:_before_end=3 number:_before_figure=8 number:_before_stop=-7
number:_before_word=-13 number:_code_around=1 number:_code_before,_close=4
number:_code_before,_sentence=9 number:_code_first_before=6 number:_device_after,_far=4
number:_device_before,_close=11 number:_device_before,_sentence=6 number:_device_first_after=5
number:_device_first_before=2 number:_device_just_after=7 number:_enter_before,_close=12
number:_enter_first_after=13 number:_enter_first_before=4 number:_enter_just_after=17
number:_enter_just_before=14 number:_figure_after,_far=-5 number:_figure_after,_sentence=-1
number:_figure_first_after=5 number:_figure_first_before=-1 number:_figure_just_after=-3
number:_figure_just_before=-3 number:_for_before,_close=3 number:_foreign=-15 number:_in_a_table=3
number:_introduced=10 number:_key_just_before=6 number:_last,_after_colon=-3
number:_last,_after_dash=-7 number:_last,_after_is=15 number:_last,_after_place=2
number:_last,_after_start=-7 number:_last,_after_with=4 number:_last,_after_word=3
number:_lead_is_enter=14 number:_lead_is_figure=-5 number:_lead_is_glue=-9 number:_lead_is_key=9
number:_lead_is_lock=-7 number:_lead_is_login=-1 number:_lead_is_password=-5 number:_lead_is_pin=7
number:_lead_is_plain=-17 number:_lead_is_recovery=1 number:_led_by_a_secret=-2
number:_led_by_nothing=-2 number:_lock_after,_sentence=9 number:_lock_around=12
number:_lock_before,_sentence=13 number:_lock_first_after=6 number:_mailbox_after,_close=1
number:_mailbox_around=-3 number:_mailbox_before,_close=-1 number:_mailbox_before,_far=-3
number:_name_after,_sentence=-1 number:_name_before,_sentence=-15 number:_one_of_several=-4
number:_other_before,_close=-4 number:_pin_after,_sentence=3 number:_pin_around=11
number:_pin_before,_close=5 number:_pin_before,_sentence=17 number:_pin_first_before=5
number:_private_around=2 number:_private_before,_sentence=3 number:_recovery_after,_sentence=5
number:_recovery_before,_sentence=4 number:_recovery_first_after=2 number:_reply=2
number:_site_around=-1 number:_some_words=-5 number:_syntax=-2 number:_unit_before,_far=-10
number:_unit_first_before=-3 number:_value_after,_close=4 number:_value_after,_sentence=-6
number:_value_before,_close=-5 number:_value_before,_far=1 number:_value_just_after=-2
number:_wifi_after,_far=1 number:_wifi_before,_sentence=5 one_of_several=-16 other_before,_far=-6
other_before,_sentence=-20 other_first_before=-29 other_just_before=-3 password_before,_far=6
password_before,_sentence=1 password_first_before=19 password_just_before=1 pin_after,_sentence=9
pin_before,_close=2 pin_before,_sentence=22 private_around=8 private_before,_sentence=3
private_first_before=3 private_just_before=2 program=-10 random=-4 random_base64=5 random_dashed=2
random_eleven=-38 random_long=18 random_longest=-38 random_medium=13 random_short=8 random:_3_cues=2
random:_after_colon=-2 random:_after_dash=3 random:_after_is=4 random:_after_start=-11
random:_after_word=-1 random:_alone,_dashed=3 random:_alone,_eleven=-4 random:_alone,_longest=-3
random:_alone,_medium=2 random:_before_glued=13 random:_before_word=-17 random:_enter_around=1
random:_enter_first_after=1 random:_enter_first_before=2 random:_enter_just_after=4
random:_enter_just_before=3 random:_figure_before,_sentence=5 random:_for_before,_far=3
random:_foreign=6 random:_in_a_table=-7 random:_introduced=-3 random:_key_around=4
random:_key_before,_sentence=1 random:_key_first_before=2 random:_last,_after_colon=-14
random:_last,_after_dash=3 random:_last,_after_glued=-4 random:_last,_after_start=7
random:_last,_after_word=1 random:_lead_is_key=4 random:_lead_is_mailbox=-5 random:_lead_is_wifi=-9
random:_led_by_a_secret=-1 random:_login_around=7 random:_login_before,_close=1
random:_login_before,_sentence=5 random:_login_first_before=1 random:_login_just_before=1
random:_mailbox_after,_close=-1 random:_mailbox_before,_close=-1 random:_mailbox_before,_sentence=-5
random:_mailbox_first_after=-1 random:_mailbox_just_after=-1 random:_name_after,_far=-6
random:_name_before,_far=-4 random:_other_after,_close=-2 random:_other_before,_close=-2
random:_other_before,_far=-2 random:_other_before,_sentence=-25 random:_other_first_before=-5
random:_other_just_after=-1 random:_other_just_before=-6 random:_password_before,_sentence=1
random:_password_first_before=4 random:_program=-4 random:_service_before,_sentence=3
random:_service_first_before=2 random:_service_just_before=2 random:_site_around=2
random:_value_after,_sentence=-9 random:_value_before,_close=-2 recovery_after,_sentence=8
recovery_around=4 recovery_before,_close=3 recovery_before,_sentence=18 recovery_first_after=1
reply=11 seed=3 seed_words=3 seed:_after_start=1 seed:_before_end=2 seed:_few_words=1
seed:_last,_after_start=1 service_after,_close=5 service_after,_far=7 service_around=1
service_before,_far=1 service_before,_sentence=1 service_first_after=2 site_after,_sentence=8
site_around=7 site_before,_far=-5 site_before,_sentence=11 site_first_after=7 site_just_after=8
some_words=16 syntax=-9 topic_before,_sentence=-3 topic_first_before=-2 unit_before,_close=-3
unit_before,_far=-16 unit_first_before=-2 value_after,_close=-14 value_after,_far=-13
value_after,_sentence=-6 value_before,_close=-6 value_before,_far=-8 value_first_after=-1
value_first_before=-5 value_just_after=-8 value_just_before=2 wifi_after,_far=3
wifi_after,_sentence=8 wifi_around=1 wifi_before,_sentence=13 words=3 words_camel=-14
words_joined=19 words_long_word=-8 words_phrase=11 words:_1_cues=1 words:_2_cues=6
words:_after_dash=6 words:_after_glued=4 words:_after_is=-11 words:_after_start=1
words:_after_word=-3 words:_before_end=-3 words:_before_glue=2 words:_enter_first_before=6
words:_enter_just_before=1 words:_few_words=-5 words:_figure_after,_far=-4 words:_foreign=7
words:_holds_a_cue=2 words:_introduced=-4 words:_last,_after_colon=12 words:_last,_after_dash=3
words:_last,_after_glued=2 words:_last,_after_is=-28 words:_last,_after_start=1
words:_last,_after_word=-4 words:_lead_is_glue=9 words:_lead_is_password=-12 words:_lead_is_plain=-1
words:_lead_is_value=-3 words:_led_by_a_secret=1 words:_mailbox_after,_close=-3
words:_mailbox_after,_far=-4 words:_mailbox_around=-1 words:_mailbox_first_after=-3
words:_name_before,_sentence=-3 words:_service_around=9 words:_service_before,_sentence=5
words:_some_words=10 words:_value_after,_close=-7 words:_value_after,_far=-5
words:_value_after,_sentence=-2 words:_value_before,_sentence=-2 words:_value_first_after=-7
words:_value_first_before=-3 words:_value_just_after=-7 words:_value_just_before=-3
words:_wifi_around=2 words:_wifi_before,_sentence=2 words:_wifi_first_before=1
words:_wifi_just_before=1
"""
