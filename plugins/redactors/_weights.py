"""What each fact adds to a score, in tenths. benchmarks/redaction_fit.py writes this file."""

TENTHS = """
after_colon=2 after_comma=3 after_dash=1 after_glued=-4 after_hash=-11 after_place=-10
after_slash=11 after_start=-12 after_with=16 after_word=-12 alone=2 alone,_base32=3 alone,_base64=1
alone,_capitals=2 alone,_dashed=10 alone,_digit_groups=-12 alone,_eleven=-12 alone,_fours=4
alone,_key_groups=5 alone,_longest=-5 alone,_medium=-5 alone,_offer=-1 alone,_short_capitals=-2
alone,_small=3 before_end=12 before_figure=-4 before_glue=-8 before_glued=5 before_stop=2
before_word=-13 chosen=8 chosen_decorated=3 chosen:_1_cues=4 chosen:_2_cues=3 chosen:_after_colon=-4
chosen:_after_comma=1 chosen:_after_word=4 chosen:_before_glue=2 chosen:_few_words=5
chosen:_holds_a_cue=-5 chosen:_introduced=-2 chosen:_last,_after_colon=-2
chosen:_last,_after_start=2 chosen:_led_by_a_secret=1 chosen:_led_by_nothing=2 chosen:_many_words=-4
chosen:_password_around=9 chosen:_password_before,_sentence=8 chosen:_password_first_before=7
chosen:_password_just_before=7 chosen:_program=-7 chosen:_service_around=3 chosen:_some_words=3
chosen:_syntax=-4 chosen:_value_before,_far=-4 chosen:_wifi_around=2 code=-12 code_base32=11
code_before,_close=7 code_before,_sentence=3 code_capitals=1 code_digit_groups=-1 code_fours=16
code_key_groups=12 code_offer=-32 code_short_capitals=-42 code_small=2 code:_after_a_name=4
code:_after_colon=4 code:_after_glued=-1 code:_after_slash=-13 code:_alone=3 code:_alone,_base32=1
code:_alone,_capitals=1 code:_alone,_digit_groups=-6 code:_alone,_fours=2 code:_alone,_key_groups=2
code:_alone,_short_capitals=-1 code:_alone,_small=1 code:_before_end=-11 code:_before_glue=-15
code:_before_stop=2 code:_before_word=12 code:_few_words=-4 code:_figure_after,_close=-1
code:_figure_before,_sentence=2 code:_for_first_before=7 code:_for_just_before=1 code:_foreign=1
code:_introduced=7 code:_key_around=4 code:_key_before,_close=1 code:_key_before,_sentence=7
code:_key_first_before=9 code:_key_just_before=3 code:_last,_after_colon=2
code:_last,_after_glued=-6 code:_last,_after_is=2 code:_last,_after_slash=-13
code:_last,_after_start=-6 code:_last,_after_word=7 code:_led_by_a_secret=-6 code:_led_by_nothing=3
code:_led_by_other=-2 code:_lock_before,_close=1 code:_other_after,_sentence=-6
code:_other_before,_sentence=-9 code:_password_before,_sentence=6 code:_password_first_before=7
code:_password_just_before=6 code:_recovery_around=7 code:_recovery_before,_close=6
code:_recovery_before,_sentence=2 code:_recovery_first_before=3 code:_recovery_just_before=3
code:_service_around=1 code:_service_before,_sentence=2 code:_unit_after,_sentence=-1
code:_unit_first_after=-1 code:_unit_just_after=-1 code:_value_after,_sentence=-1
code:_value_first_before=-5 code:_wifi_before,_sentence=9 code:_wifi_first_before=7
code:_wifi_just_before=7 device_after,_close=5 device_before,_close=6 device_before,_far=10
device_first_after=4 ends_in_a_year=-11 enter_after,_sentence=5 enter_before,_far=3
enter_first_before=14 few_words=2 figure_after,_close=-5 figure_after,_far=-18
figure_after,_sentence=-8 figure_before,_close=-6 figure_before,_sentence=10 figure_first_after=15
figure_first_before=4 figure_just_before=1 for_before,_close=3 for_before,_far=6 foreign=20
generated=4 generated_punctuation=-13 generated_syllables=8 generated_symbols=10 generated:_2_cues=2
generated:_after_start=-2 generated:_after_word=1 generated:_before_end=5
generated:_before_figure=-4 generated:_enter_around=1 generated:_for_before,_sentence=1
generated:_for_first_before=1 generated:_last,_after_start=1 generated:_led_by_a_secret=3
generated:_led_by_nothing=-1 generated:_login_around=1 generated:_other_after,_far=-1
generated:_password_around=1 generated:_program=-2 generated:_service_around=1
generated:_some_words=2 generated:_syntax=-1 generated:_value_before,_far=-1 hash=1 hash_hex=1
hash:_1_cues=1 hash:_2_cues=1 hash:_for_first_before=1 hash:_for_just_before=1 hash:_introduced=1
hash:_led_by_a_secret=1 holds_a_cue=-47 introduced=-2 key_before,_close=1 key_first_before=7
key_just_before=8 last,_after_bracket=-2 last,_after_colon=6 last,_after_comma=-6 last,_after_dash=1
last,_after_glued=-4 last,_after_hash=5 last,_after_is=5 last,_after_place=-30 last,_after_start=21
last,_after_word=7 led_by_a_secret=-5 led_by_nothing=10 led_by_other=-6 list_codes=-2 list_groups=4
list:_1_cues=3 list:_2_cues=1 list:_for_before,_close=1 list:_for_first_before=1
list:_led_by_a_secret=1 list:_led_by_other=-1 list:_other_before,_close=-1
list:_other_first_before=-2 list:_other_just_before=-2 list:_service_around=1 list:_some_words=1
lock_after,_far=1 lock_after,_sentence=10 lock_before,_close=2 lock_before,_sentence=8
lock_first_after=2 lock_just_before=4 login_after,_sentence=11 login_around=1 login_before,_close=2
login_before,_sentence=4 login_first_after=5 login_first_before=9 login_just_after=4
login_just_before=5 mailbox_after,_sentence=-1 mailbox_around=-8 mailbox_before,_close=-1
mailbox_before,_far=-6 mailbox_before,_sentence=-3 mailbox_first_after=-7 mailbox_first_before=8
mailbox_just_after=-3 mailbox_just_before=7 many_words=-31 name_after,_far=-5
name_after,_sentence=-2 name_before,_far=-6 name_before,_sentence=-14 name_first_after=-1 named=-8
named_capital=-1 named_handle=-26 named_joined=17 named_otherwise=-2 named_small=-6
named_two_words=1 named:_after_colon=4 named:_after_dash=-4 named:_after_glued=-3
named:_after_place=-4 named:_after_slash=11 named:_after_start=-6 named:_after_with=-2
named:_after_word=4 named:_before_end=5 named:_before_glue=-2 named:_before_glued=-7
named:_before_stop=5 named:_before_word=-5 named:_device_after,_sentence=2
named:_device_first_after=1 named:_ends_in_a_year=2 named:_enter_after,_sentence=2
named:_enter_first_before=1 named:_enter_just_before=2 named:_figure_after,_close=-3
named:_figure_after,_sentence=4 named:_figure_before,_close=-3 named:_figure_before,_sentence=-6
named:_figure_just_before=3 named:_for_after,_sentence=6 named:_for_before,_far=1 named:_foreign=3
named:_holds_a_cue=-21 named:_in_a_table=3 named:_introduced=-18 named:_key_before,_sentence=3
named:_key_first_before=3 named:_last,_after_colon=3 named:_last,_after_comma=-8
named:_last,_after_glued=5 named:_last,_after_is=14 named:_last,_after_place=-18
named:_last,_after_slash=10 named:_last,_after_start=4 named:_last,_after_with=-5
named:_led_by_a_secret=-2 named:_led_by_name=-2 named:_login_around=6
named:_login_before,_sentence=3 named:_login_first_before=5 named:_login_just_after=1
named:_login_just_before=5 named:_mailbox_before,_far=1 named:_other_before,_sentence=-7
named:_password_around=8 named:_password_before,_sentence=19 named:_password_first_before=15
named:_password_just_before=13 named:_reply=1 named:_service_after,_close=4
named:_service_after,_far=2 named:_service_around=2 named:_service_first_after=9
named:_site_after,_sentence=3 named:_site_around=3 named:_site_first_after=3
named:_site_just_after=3 named:_some_words=-6 named:_value_after,_close=-4
named:_value_after,_sentence=13 named:_value_before,_sentence=2 named:_value_first_before=7
named:_value_just_before=5 named:_wifi_after,_sentence=9 named:_wifi_before,_close=2
named:_wifi_first_after=5 number=-14 number_dial=5 number_digit_pair=4 number_digits=5
number_keypad=27 number_long_number=4 number_round=-53 number_three_digits=1 number_year=-41
number:_after_a_name=-8 number:_after_comma=-4 number:_after_glued=-1 number:_after_hash=-5
number:_after_is=8 number:_after_place=-3 number:_after_slash=2 number:_after_start=2
number:_after_with=8 number:_after_word=-18 number:_before_figure=6 number:_before_glued=-1
number:_before_stop=-7 number:_before_word=-7 number:_code_around=3 number:_code_before,_close=4
number:_code_before,_sentence=12 number:_code_first_before=7 number:_code_just_before=7
number:_device_after,_close=6 number:_device_around=10 number:_device_before,_close=6
number:_device_before,_far=5 number:_device_before,_sentence=16 number:_device_first_after=5
number:_device_first_before=2 number:_device_just_after=5 number:_device_just_before=8
number:_enter_after,_sentence=2 number:_enter_before,_close=6 number:_enter_before,_sentence=1
number:_enter_first_after=10 number:_enter_first_before=16 number:_enter_just_after=14
number:_enter_just_before=3 number:_figure_after,_close=1 number:_figure_after,_far=-8
number:_figure_after,_sentence=-12 number:_figure_before,_far=1 number:_figure_first_after=10
number:_figure_just_before=-3 number:_for_after,_far=2 number:_foreign=-13 number:_in_a_table=2
number:_introduced=21 number:_key_just_before=1 number:_last,_after_colon=-1
number:_last,_after_glued=-1 number:_last,_after_hash=3 number:_last,_after_is=3
number:_last,_after_place=1 number:_last,_after_start=-4 number:_last,_after_with=2
number:_led_by_a_secret=-1 number:_led_by_nothing=-6 number:_lock_after,_sentence=12
number:_lock_around=7 number:_lock_before,_sentence=16 number:_lock_first_after=7
number:_login_first_before=3 number:_login_just_before=2 number:_mailbox_after,_close=1
number:_mailbox_around=-9 number:_mailbox_before,_far=-12 number:_name_after,_sentence=-2
number:_name_before,_far=-1 number:_name_before,_sentence=-13 number:_name_first_after=-2
number:_name_just_after=-2 number:_one_of_several=-4 number:_other_after,_sentence=-1
number:_other_before,_close=-2 number:_pin_after,_sentence=4 number:_pin_around=5
number:_pin_before,_sentence=12 number:_pin_first_before=3 number:_pin_just_after=1
number:_pin_just_before=6 number:_private_after,_close=1 number:_private_around=6
number:_private_before,_sentence=4 number:_private_first_before=2 number:_private_just_before=2
number:_recovery_after,_sentence=6 number:_recovery_before,_sentence=5 number:_site_around=-1
number:_some_words=-9 number:_syntax=-1 number:_unit_before,_close=-4 number:_unit_before,_far=-7
number:_value_after,_close=4 number:_value_after,_far=-3 number:_value_before,_close=-5
number:_value_first_after=2 number:_wifi_after,_far=2 number:_wifi_before,_close=1
number:_wifi_before,_far=1 number:_wifi_before,_sentence=4 one_of_several=-16 other_before,_far=-6
other_before,_sentence=-12 other_first_before=-19 other_just_before=-9 password_before,_far=9
password_before,_sentence=5 password_first_before=15 password_just_before=13 pin_after,_sentence=10
pin_around=6 pin_before,_sentence=21 pin_first_after=1 pin_just_after=2 pin_just_before=6
private_around=5 private_before,_sentence=4 private_first_after=2 private_first_before=6
private_just_before=6 program=-13 random=-2 random_base64=4 random_eleven=-28 random_long=18
random_longest=-31 random_medium=7 random_short=3 random:_1_cues=5 random:_3_cues=2
random:_after_colon=-6 random:_after_comma=2 random:_after_dash=2 random:_after_place=2
random:_after_start=-11 random:_after_with=3 random:_after_word=-1 random:_alone=-3
random:_alone,_base64=1 random:_alone,_dashed=5 random:_alone,_eleven=-6 random:_alone,_longest=-3
random:_alone,_medium=-2 random:_before_end=-1 random:_before_figure=-2 random:_before_glue=2
random:_before_glued=13 random:_before_word=-12 random:_device_before,_sentence=2
random:_ends_in_a_year=-14 random:_enter_before,_close=1 random:_enter_just_after=5
random:_few_words=-1 random:_figure_after,_far=2 random:_figure_before,_sentence=5
random:_for_after,_sentence=1 random:_for_before,_close=3 random:_for_before,_far=5
random:_foreign=3 random:_in_a_table=-9 random:_introduced=-4 random:_key_around=6
random:_key_before,_sentence=3 random:_key_first_before=5 random:_key_just_before=2
random:_last,_after_colon=-11 random:_last,_after_comma=1 random:_last,_after_dash=2
random:_last,_after_glued=-3 random:_last,_after_is=1 random:_last,_after_with=3
random:_last,_after_word=-1 random:_led_by_a_secret=-6 random:_led_by_nothing=1
random:_login_around=12 random:_login_before,_close=2 random:_login_before,_sentence=4
random:_login_first_before=1 random:_login_just_before=1 random:_mailbox_before,_close=-3
random:_mailbox_before,_sentence=-4 random:_mailbox_just_after=-1 random:_many_words=-2
random:_name_after,_far=-5 random:_name_before,_far=-3 random:_other_after,_close=-1
random:_other_before,_close=-4 random:_other_before,_far=-5 random:_other_before,_sentence=-28
random:_other_first_after=-1 random:_other_first_before=-3 random:_other_just_after=-2
random:_other_just_before=-5 random:_password_around=8 random:_password_before,_close=1
random:_password_before,_far=2 random:_password_before,_sentence=3 random:_password_first_before=9
random:_password_just_before=6 random:_program=-4 random:_service_around=2
random:_service_before,_sentence=1 random:_service_first_after=2 random:_service_first_before=1
random:_service_just_before=1 random:_some_words=2 random:_topic_before,_close=-4
random:_topic_first_before=-6 random:_topic_just_before=-6 random:_value_after,_sentence=-11
random:_value_before,_sentence=-5 random:_value_first_before=-4 random:_value_just_before=-5
random:_wifi_before,_far=1 recovery_after,_sentence=8 recovery_around=7 recovery_before,_sentence=24
recovery_first_before=10 recovery_just_before=13 reply=2 seed=2 seed_words=2 seed:_before_end=1
service_after,_close=2 service_after,_far=3 service_before,_sentence=14 service_first_after=4
service_just_before=1 site_after,_sentence=10 site_around=10 site_before,_close=-2
site_before,_sentence=12 site_first_after=10 site_just_after=10 some_words=14 syntax=-4
topic_before,_close=-3 topic_first_before=-14 topic_just_before=-11 unit_before,_close=-1
unit_before,_far=-15 value_after,_close=-15 value_after,_far=-15 value_after,_sentence=-9
value_before,_close=-3 value_before,_far=-6 value_before,_sentence=-6 value_first_after=-1
value_first_before=-8 value_just_after=-7 wifi_after,_far=3 wifi_before,_close=8 wifi_before,_far=4
words=2 words_camel=-14 words_joined=18 words_long_word=-8 words_phrase=11 words:_1_cues=1
words:_2_cues=6 words:_after_colon=1 words:_after_dash=7 words:_after_glued=4 words:_after_is=-12
words:_after_start=1 words:_after_word=-3 words:_before_end=-1 words:_enter_first_before=3
words:_few_words=-4 words:_figure_after,_far=-2 words:_for_before,_close=2 words:_foreign=10
words:_holds_a_cue=3 words:_introduced=-7 words:_last,_after_colon=12 words:_last,_after_dash=4
words:_last,_after_is=-25 words:_last,_after_start=1 words:_last,_after_word=-4
words:_mailbox_after,_close=-2 words:_mailbox_after,_far=-2 words:_mailbox_around=-1
words:_mailbox_first_after=-2 words:_name_before,_sentence=-2 words:_service_after,_sentence=1
words:_service_around=8 words:_service_before,_sentence=3 words:_service_first_after=1
words:_some_words=8 words:_value_after,_close=-7 words:_value_after,_far=-2
words:_value_after,_sentence=-1 words:_value_before,_sentence=-1 words:_value_first_after=-7
words:_value_first_before=-3 words:_value_just_after=-7 words:_value_just_before=-3
words:_wifi_around=3 words:_wifi_before,_sentence=3
"""
