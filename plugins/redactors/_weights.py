"""What each fact adds to a score, in tenths. benchmarks/redaction_fit.py writes this file."""

TENTHS = """
1_cues=5 after_glued=-12 after_is=8 after_place=-22 after_start=-4 after_with=12 after_word=-12
after0=a=-2 after0=after=10 after0=está=-9 after0=from=-9 after0=gets=17 after0=has=-12 after0=i=6
after0=in=-4 after0=into=2 after0=is=-11 after0=lol=-10 after0=now=16 after0=the=12 after0=then=21
after0=to=-5 after0=until=4 after0=was=-18 after0=when=9 after0=will=-7 after1=and=-4 after1=by=6
after1=is=9 after1=it=20 after1=on=-25 after1=the=11 after1=to=10 after1=what=5 after1=you=4 alone=6
alone,_dashed=7 alone,_digit_groups=-14 among_many=-4 before_a_unit=-13 before_end=16
before_figure=-5 before_stop=4 before_word=-7 before0=and=-2 before0=as=-28 before0=at=-14
before0=auf=8 before0=be=4 before0=by=2 before0=die=-3 before0=do=19 before0=for=-24 before0=i'm=-25
before0=is=-12 before0=ist=-11 before0=it's=6 before0=me=5 before0=no=4 before0=number=-55
before0=of=4 before0=on=15 before0=set=3 before0=the=-8 before0=try=-9 before0=use=18
before0=was=-23 before0=with=10 before1=a=-12 before1=did=-4 before1=die=-6 before1=do=6
before1=in=-11 before1=it=4 before1=la=-6 before1=of=-5 before1=on=-13 before1=set=7 before1=to=9
before1=tu=5 before1=will=3 before1=with=-12 before1=you'll=5 called_a_password=5
chosen_decorated=23 chosen_small=-33 chosen:_2_cues=7 chosen:_few_words=4 chosen:_in_a_page=-9
chosen:_lead_is_plain=-2 chosen:_password_around=8 chosen:_password_before,_sentence=10
chosen:_service_around=7 chosen:_some_words=-9 chosen:_told_by_key=-8
chosen:_told_by_login,_after_colon=-8 code=-8 code_base32=9 code_before,_sentence=6 code_fours=17
code_key_groups=9 code_offer=-38 code_short_capitals=-41 code_small=-5 code:_3_cues=3
code:_after_colon=10 code:_after_slash=-3 code:_alone,_digit_groups=-8 code:_before_end=-3
code:_before_glue=-14 code:_key_around=2 code:_key_first_before=3 code:_last,_after_glued=-3
code:_last,_after_is=12 code:_last,_after_slash=-3 code:_last,_after_start=-9 code:_lead_is_glue=-11
code:_lead_is_pin=-2 code:_lead_is_plain=-14 code:_lead_is_recovery=4 code:_lead_is_wifi=4
code:_login_around=2 code:_login_before,_sentence=2 code:_other_after,_sentence=-7
code:_password_before,_sentence=10 code:_recovery_around=10 code:_recovery_before,_sentence=4
code:_site_after,_sentence=-12 code:_site_around=-11 code:_site_first_after=-3 code:_told_by_code=-5
code:_told_by_enter,_after_start=-20 code:_told_by_key=3 code:_told_by_login=-4
code:_told_by_login,_after_slash=-3 code:_told_by_nothing=2 code:_told_by_nothing,_after_glued=9
code:_told_by_nothing,_after_is=4 code:_told_by_nothing,_after_word=-13
code:_told_by_password,_after_word=15 code:_told_by_pin,_after_is=-8 device_after,_far=3
device_before,_close=13 device_before,_far=5 device_before,_sentence=16 device_first_after=3
ends_in_a_year=-2 enter_after,_sentence=10 enter_first_after=4 enter_first_before=2
figure_after,_far=-2 figure_before,_close=-4 figure_first_after=-4 for_first_before=4
generated_punctuation=-23 generated_syllables=14 generated_symbols=2 generated:_2_cues=9
generated:_before_end=4 generated:_few_words=5 generated:_for_before,_sentence=3
generated:_for_first_before=3 generated:_lead_is_plain=-4 generated:_other_before,_far=-5
generated:_service_around=6 holds_a_cue=-39 in_a_page=-11 introduced=5 key_before,_sentence=10
last,_after_colon=-3 last,_after_glued=-10 last,_after_place=-20 last,_after_start=13
last,_after_word=10 lead_is_code=-7 lead_is_device=-8 lead_is_key=7 lead_is_login=20
lead_is_password=7 lead_is_recovery=2 lead_is_topic=-8 lead_is_wifi=-17 list:_1_cues=6
list:_for_first_before=4 lock_after,_far=4 lock_after,_sentence=10 lock_around=7 login_around=2
mailbox_before,_close=-5 named_capital=-7 named_coined=5 named_handle=-30 named_joined=3
named_long_small=12 named_two_words=2 named:_2_cues=2 named:_after_place=-11 named:_after_slash=17
named:_after_start=-8 named:_before_a_unit=-3 named:_before_end=-7 named:_before_stop=6
named:_ends_in_a_year=-14 named:_enter_before,_close=3 named:_few_words=5
named:_figure_first_before=5 named:_for_after,_sentence=3 named:_holds_a_cue=-33
named:_last,_after_colon=-2 named:_last,_after_dash=8 named:_last,_after_glued=4
named:_last,_after_place=-12 named:_last,_after_slash=7 named:_lead_is_device=-4
named:_lead_is_enter=-3 named:_lead_is_figure=5 named:_lead_is_glue=-3 named:_lead_is_service=-4
named:_lead_is_wifi=-2 named:_login_around=10 named:_mailbox_first_before=3 named:_many_words=-8
named:_name_before,_sentence=-2 named:_other_after,_sentence=-3 named:_other_first_after=-2
named:_password_after,_sentence=6 named:_password_around=9 named:_password_before,_sentence=11
named:_service_before,_close=3 named:_service_first_after=5 named:_site_after,_sentence=11
named:_site_around=2 named:_site_first_after=11 named:_told_by_device,_after_colon=2
named:_told_by_device,_after_word=-10 named:_told_by_login=-4 named:_told_by_login,_after_with=-4
named:_told_by_name,_after_colon=-7 named:_told_by_name,_after_is=-3 named:_told_by_nothing=2
named:_told_by_nothing,_after_start=-4 named:_told_by_nothing,_after_word=10
named:_told_by_password,_after_comma=-3 named:_told_by_service,_after_comma=-11
named:_told_by_service,_after_dash=6 named:_told_by_service,_after_is=-3
named:_topic_after,_sentence=-14 named:_topic_first_after=-9 named:_value_after,_close=-3
named:_value_after,_sentence=3 named:_value_first_after=5 named:_wifi_around=8 number=-18
number_digit_pair=-38 number_digits=4 number_keypad=18 number_long_number=25 number_round=-55
number_spoken=16 number_three_digits=-48 number_year=-77 number:_after_dash=-3 number:_after_hash=8
number:_after_start=13 number:_after_with=9 number:_after_word=-4 number:_before_word=-12
number:_code_around=7 number:_code_before,_sentence=8 number:_device_after,_close=6
number:_device_before,_close=2 number:_device_before,_sentence=12 number:_enter_first_after=11
number:_enter_first_before=7 number:_few_words=-3 number:_figure_after,_close=-3
number:_figure_after,_far=-3 number:_figure_after,_sentence=-2 number:_figure_first_before=-3
number:_for_before,_close=2 number:_introduced=7 number:_last,_after_colon=9
number:_last,_after_dash=-10 number:_last,_after_glued=-4 number:_last,_after_start=-6
number:_lead_is_glue=11 number:_lead_is_key=13 number:_lead_is_login=-2 number:_lead_is_password=-10
number:_lead_is_pin=11 number:_lead_is_plain=-2 number:_lead_is_topic=-4 number:_lock_after,_far=2
number:_lock_around=4 number:_lock_before,_sentence=15 number:_mailbox_around=-13
number:_mailbox_first_before=-6 number:_name_after,_sentence=-6 number:_name_before,_sentence=-15
number:_other_before,_close=-4 number:_other_before,_far=-6 number:_pin_after,_sentence=21
number:_pin_before,_close=5 number:_pin_before,_sentence=28 number:_program=-5
number:_recovery_after,_sentence=9 number:_told_by_code,_after_is=7
number:_told_by_code,_after_place=2 number:_told_by_device,_after_is=-8
number:_told_by_device,_after_place=-7 number:_told_by_enter=6 number:_told_by_enter,_after_dash=-6
number:_told_by_key=-14 number:_told_by_key,_after_word=-2 number:_told_by_lock,_after_dash=9
number:_told_by_lock,_after_glued=-9 number:_told_by_lock,_after_place=-2
number:_told_by_lock,_after_slash=-11 number:_told_by_lock,_after_word=4
number:_told_by_login,_after_hash=2 number:_told_by_login,_after_word=-6 number:_told_by_mailbox=-6
number:_told_by_nothing,_after_is=-12 number:_told_by_nothing,_after_slash=5
number:_told_by_nothing,_after_word=5 number:_told_by_password=-7 number:_told_by_pin=9
number:_told_by_recovery,_after_word=-9 number:_told_by_service=-10
number:_told_by_topic,_after_colon=-4 number:_unit_before,_far=-5 number:_value_after,_far=-6
number:_value_before,_close=-2 number:_wifi_before,_sentence=12 one_of_several=-7
other_after,_sentence=-4 other_before,_far=-7 other_before,_sentence=-24 other_first_before=-25
password_after,_sentence=7 password_before,_sentence=3 password_first_before=12
pin_after,_sentence=20 pin_before,_sentence=13 private_around=8 private_before,_sentence=12
random_eleven=-41 random_long=21 random_longest=-33 random_medium=14 random_short=9
random:_after_start=-11 random:_alone,_dashed=4 random:_before_word=-9
random:_figure_before,_sentence=2 random:_introduced=-2 random:_last,_after_colon=-16
random:_last,_after_start=2 random:_lead_is_glue=2 random:_lead_is_wifi=-9 random:_login_around=8
random:_login_before,_sentence=5 random:_other_before,_sentence=-23 random:_password_around=2
random:_some_words=2 random:_told_by_enter,_after_word=-5 random:_told_by_mailbox,_after_glued=-11
random:_told_by_nothing,_after_colon=23 random:_told_by_wifi=-12
random:_told_by_wifi,_after_colon=-2 random:_value_after,_close=-5 random:_value_after,_sentence=-7
recovery_around=5 recovery_before,_sentence=7 seed=3 seed_words=3 service_after,_far=3
service_before,_sentence=6 service_first_after=2 site_after,_far=-21 site_after,_sentence=5
site_before,_far=-8 site_before,_sentence=5 site_first_after=8 some_words=-2 syntax=-6
told_by_code,_after_colon=-2 told_by_code,_after_is=4 told_by_code,_after_place=2
told_by_device,_after_place=-12 told_by_device,_after_word=-11 told_by_enter,_after_dash=-10
told_by_enter,_after_glued=-14 told_by_enter,_after_place=18 told_by_enter,_after_start=-7
told_by_key,_after_colon=-2 told_by_key,_after_glued=10 told_by_key,_after_word=-8 told_by_lock=-2
told_by_lock,_after_colon=6 told_by_lock,_after_glued=-13 told_by_lock,_after_place=-6
told_by_lock,_after_slash=-13 told_by_login=-10 told_by_login,_after_colon=-2
told_by_login,_after_hash=3 told_by_login,_after_with=-7 told_by_login,_after_word=-9
told_by_name,_after_colon=-19 told_by_name,_after_is=-2 told_by_nothing,_after_colon=6
told_by_nothing,_after_glued=13 told_by_nothing,_after_slash=13 told_by_nothing,_after_start=-3
told_by_other,_after_hash=-12 told_by_other,_after_start=-10 told_by_password,_after_colon=15
told_by_password,_after_comma=-6 told_by_password,_after_is=30 told_by_password,_after_start=-10
told_by_password,_after_word=3 told_by_pin,_after_is=-7 told_by_private=4
told_by_recovery,_after_colon=17 told_by_service,_after_comma=-5 told_by_service,_after_dash=2
told_by_service,_after_word=8 told_by_topic,_after_colon=-8 told_by_wifi,_after_word=8
topic_after,_sentence=-11 topic_before,_sentence=-2 unit_first_before=-7 value_after,_close=-9
value_after,_sentence=-6 value_before,_close=-7 value_before,_far=-2 value_first_before=-2
wifi_after,_sentence=2 wifi_before,_far=2 wifi_before,_sentence=7 words=-2 words_camel=-12
words:_2_cues=11 words:_after_word=-7 words:_name_first_before=-5 words:_some_words=-6
words:_told_by_nothing=-9
"""
