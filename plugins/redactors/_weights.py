"""What each fact adds to a score, in tenths. benchmarks/redaction_fit.py writes this file."""

TENTHS = """
1_cues=4 after_glued=-4 after_is=8 after_place=-23 after_start=-5 after_with=9 after_word=-8
after0=after=10 after0=by=-5 after0=está=-9 after0=for=2 after0=from=-10 after0=gets=16
after0=has=-13 after0=i=5 after0=in=-4 after0=into=4 after0=is=-12 after0=lol=-11 after0=now=18
after0=the=11 after0=then=21 after0=to=-6 after0=until=5 after0=was=-20 after0=when=9 after0=will=-6
after1=and=-5 after1=as=2 after1=by=8 after1=if=2 after1=is=8 after1=it=20 after1=on=-28
after1=the=11 after1=to=10 after1=what=2 after1=you=3 alone=7 alone,_capital=-2 alone,_dashed=7
alone,_digit_groups=-14 among_many=-5 before_a_unit=-14 before_end=16 before_figure=-9 before_stop=4
before_word=-9 before0=as=-29 before0=at=-14 before0=auf=5 before0=be=4 before0=by=5 before0=do=19
before0=es=2 before0=for=-23 before0=i'm=-26 before0=is=-12 before0=ist=-11 before0=it's=5
before0=la=-2 before0=me=7 before0=no=7 before0=number=-55 before0=on=17 before0=set=3
before0=still=2 before0=the=-3 before0=try=-8 before0=use=20 before0=was=-23 before0=with=22
before1=a=-13 before1=at=-2 before1=das=-7 before1=did=-3 before1=die=-8 before1=do=6 before1=es=-2
before1=in=-13 before1=it=5 before1=la=-6 before1=made=2 before1=of=-5 before1=ok=2 before1=on=-15
before1=set=7 before1=such=-2 before1=the=2 before1=to=8 before1=tu=7 before1=will=3
before1=with=-14 before1=you'll=3 called_a_password=5 chosen_decorated=25 chosen_small=-27
chosen:_2_cues=6 chosen:_after_word=-2 chosen:_before_glued=-4 chosen:_few_words=6
chosen:_in_a_page=-7 chosen:_lead_is_plain=-2 chosen:_password_around=6
chosen:_password_before,_sentence=10 chosen:_service_around=6 chosen:_some_words=-7
chosen:_told_by_key=-5 chosen:_told_by_login,_after_colon=-12 code=-5 code_base32=9
code_before,_sentence=4 code_fours=16 code_key_groups=8 code_offer=-40 code_short_capitals=-44
code_small=-4 code:_after_colon=12 code:_after_slash=-2 code:_alone,_digit_groups=-8
code:_before_end=-4 code:_before_glue=-16 code:_before_glued=4 code:_few_words=-2
code:_key_before,_sentence=5 code:_key_first_before=4 code:_last,_after_glued=-2
code:_last,_after_is=12 code:_last,_after_slash=-2 code:_last,_after_start=-11 code:_lead_is_glue=-5
code:_lead_is_password=7 code:_lead_is_pin=-2 code:_lead_is_plain=-16 code:_lead_is_recovery=5
code:_lead_is_wifi=5 code:_login_before,_sentence=5 code:_other_after,_sentence=-11
code:_password_before,_sentence=12 code:_password_first_before=4 code:_recovery_around=9
code:_recovery_before,_sentence=4 code:_told_by_code=-4 code:_told_by_enter,_after_start=-17
code:_told_by_key=4 code:_told_by_login=-6 code:_told_by_login,_after_slash=-2
code:_told_by_nothing=2 code:_told_by_nothing,_after_glued=6 code:_told_by_nothing,_after_is=4
code:_told_by_nothing,_after_word=-11 code:_told_by_password=3 code:_told_by_password,_after_word=5
code:_told_by_pin,_after_is=-10 device_after,_far=4 device_before,_close=12 device_before,_far=4
device_before,_sentence=17 device_first_after=4 ends_in_a_year=-4 enter_after,_sentence=9
enter_first_after=3 figure_after,_far=-3 figure_before,_close=-5 figure_first_before=-2
for_after,_sentence=4 for_first_before=5 generated_punctuation=-21 generated_syllables=13
generated_symbols=2 generated:_2_cues=12 generated:_before_end=6 generated:_few_words=6
generated:_for_before,_sentence=7 generated:_lead_is_plain=-6 generated:_other_after,_close=-2
generated:_service_around=2 generated:_site_after,_far=-3 generated:_site_around=-8 holds_a_cue=-42
in_a_page=-8 introduced=4 key_before,_sentence=8 last,_after_colon=-2 last,_after_glued=-13
last,_after_place=-21 last,_after_start=16 last,_after_word=7 lead_is_code=-6 lead_is_device=-9
lead_is_enter=-3 lead_is_figure=2 lead_is_key=9 lead_is_login=20 lead_is_password=8
lead_is_recovery=3 lead_is_topic=-8 lead_is_wifi=-25 list:_1_cues=7 list:_for_first_before=3
lock_after,_far=4 lock_after,_sentence=7 lock_around=6 login_before,_close=3
mailbox_before,_close=-6 mailbox_first_after=-3 name_before,_sentence=-4 named_capital=-8
named_coined=2 named_handle=-22 named_long_small=11 named_mixed=2 named:_after_place=-12
named:_after_slash=17 named:_after_start=-9 named:_before_a_unit=-6 named:_before_end=-6
named:_before_stop=5 named:_before_word=5 named:_ends_in_a_year=-14 named:_enter_before,_close=3
named:_few_words=3 named:_figure_first_before=3 named:_holds_a_cue=-32 named:_key_before,_sentence=3
named:_last,_after_colon=-4 named:_last,_after_dash=5 named:_last,_after_glued=4
named:_last,_after_place=-12 named:_last,_after_slash=6 named:_lead_is_device=-3
named:_lead_is_figure=5 named:_lead_is_login=6 named:_lead_is_service=-4 named:_lead_is_wifi=-2
named:_login_around=11 named:_mailbox_before,_sentence=2 named:_mailbox_first_before=2
named:_many_words=-4 named:_other_after,_sentence=-7 named:_password_after,_sentence=7
named:_password_around=9 named:_password_before,_sentence=8 named:_service_before,_close=2
named:_service_first_after=6 named:_site_after,_sentence=6 named:_site_around=3
named:_site_first_after=6 named:_told_by_device,_after_colon=2 named:_told_by_device,_after_word=-11
named:_told_by_login=-4 named:_told_by_login,_after_with=-5 named:_told_by_name,_after_colon=-7
named:_told_by_name,_after_is=-4 named:_told_by_nothing=2 named:_told_by_nothing,_after_word=8
named:_told_by_password,_after_comma=-3 named:_told_by_password,_after_start=-8
named:_told_by_password,_after_word=2 named:_told_by_service=-2
named:_told_by_service,_after_comma=-9 named:_told_by_service,_after_dash=4
named:_told_by_service,_after_is=-3 named:_topic_after,_sentence=-14 named:_topic_first_after=-8
named:_unit_after,_sentence=-4 named:_value_after,_close=-4 named:_value_after,_sentence=3
named:_value_first_after=7 named:_wifi_around=9 named:_wifi_before,_close=2 number=-18
number_digit_pair=-39 number_digits=4 number_keypad=20 number_long_number=26 number_round=-55
number_spoken=16 number_three_digits=-48 number_year=-78 number:_after_glued=-6
number:_after_hash=10 number:_after_start=16 number:_after_with=11 number:_after_word=-6
number:_before_word=-11 number:_code_around=7 number:_code_before,_sentence=10
number:_device_after,_close=5 number:_device_before,_close=2 number:_device_before,_sentence=11
number:_enter_first_after=11 number:_enter_first_before=9 number:_few_words=-3
number:_figure_after,_close=-3 number:_figure_after,_far=-3 number:_figure_after,_sentence=-3
number:_figure_first_after=-2 number:_figure_first_before=-2 number:_for_before,_close=2
number:_introduced=8 number:_last,_after_colon=9 number:_last,_after_dash=-3
number:_last,_after_glued=-4 number:_last,_after_start=-10 number:_last,_after_word=4
number:_lead_is_glue=11 number:_lead_is_key=13 number:_lead_is_login=-2 number:_lead_is_password=-15
number:_lead_is_pin=12 number:_lead_is_plain=-2 number:_lead_is_service=-2 number:_lead_is_topic=-5
number:_lock_after,_far=3 number:_lock_around=4 number:_lock_before,_sentence=14
number:_mailbox_around=-13 number:_mailbox_first_before=-6 number:_name_after,_sentence=-7
number:_name_before,_sentence=-14 number:_other_before,_close=-4 number:_other_before,_far=-7
number:_pin_after,_sentence=19 number:_pin_before,_close=5 number:_pin_before,_sentence=26
number:_private_around=2 number:_program=-6 number:_recovery_after,_sentence=10
number:_told_by_code,_after_is=8 number:_told_by_code,_after_place=3
number:_told_by_device,_after_is=-8 number:_told_by_device,_after_place=-7 number:_told_by_enter=7
number:_told_by_enter,_after_dash=-10 number:_told_by_key=-11 number:_told_by_key,_after_comma=-2
number:_told_by_key,_after_word=-6 number:_told_by_lock,_after_dash=7
number:_told_by_lock,_after_glued=-8 number:_told_by_lock,_after_place=-2
number:_told_by_lock,_after_slash=-11 number:_told_by_lock,_after_word=3
number:_told_by_login,_after_word=-6 number:_told_by_mailbox=-7
number:_told_by_nothing,_after_is=-12 number:_told_by_nothing,_after_slash=6
number:_told_by_nothing,_after_word=6 number:_told_by_password=-2 number:_told_by_pin=10
number:_told_by_recovery,_after_word=-11 number:_told_by_service=-9
number:_told_by_topic,_after_colon=-5 number:_unit_before,_far=-5 number:_value_after,_far=-3
number:_value_before,_close=-2 number:_wifi_before,_sentence=8 one_of_several=-6
other_after,_sentence=-4 other_before,_far=-6 other_before,_sentence=-24 other_first_before=-25
password_after,_sentence=5 password_before,_far=2 password_before,_sentence=4
password_first_before=14 pin_after,_sentence=17 pin_before,_sentence=15 private_around=4
private_before,_sentence=13 random_eleven=-42 random_long=21 random_longest=-34 random_medium=15
random_short=17 random:_2_cues=2 random:_after_start=-8 random:_alone=2 random:_alone,_dashed=4
random:_before_figure=-5 random:_before_glued=5 random:_before_word=-11 random:_few_words=-3
random:_figure_before,_sentence=3 random:_for_before,_close=2 random:_introduced=-5
random:_key_around=7 random:_last,_after_colon=-15 random:_lead_is_wifi=-4
random:_login_before,_sentence=9 random:_other_after,_close=-6 random:_other_before,_sentence=-22
random:_told_by_enter,_after_word=-4 random:_told_by_mailbox,_after_glued=-12
random:_told_by_nothing,_after_colon=21 random:_told_by_nothing,_after_start=-3
random:_told_by_wifi=-16 random:_told_by_wifi,_after_colon=-2 random:_value_after,_sentence=-4
recovery_around=2 recovery_before,_close=2 recovery_before,_sentence=7 seed=3 seed_words=3
service_after,_far=3 service_before,_close=2 service_before,_sentence=7 service_first_after=2
site_after,_far=-13 site_after,_sentence=24 site_before,_far=-10 site_before,_sentence=9
site_first_after=7 some_words=-2 syntax=-6 told_by_code,_after_colon=-2 told_by_code,_after_is=4
told_by_code,_after_place=3 told_by_device,_after_place=-12 told_by_device,_after_word=-12
told_by_enter,_after_dash=-18 told_by_enter,_after_glued=-4 told_by_enter,_after_is=3
told_by_enter,_after_place=19 told_by_enter,_after_start=-9 told_by_key,_after_colon=-5
told_by_key,_after_glued=5 told_by_key,_after_word=-8 told_by_lock=-2 told_by_lock,_after_colon=6
told_by_lock,_after_glued=-14 told_by_lock,_after_place=-5 told_by_lock,_after_slash=-13
told_by_login=-8 told_by_login,_after_colon=-2 told_by_login,_after_hash=2
told_by_login,_after_with=-12 told_by_login,_after_word=-12 told_by_mailbox,_after_glued=-7
told_by_name,_after_colon=-24 told_by_nothing,_after_colon=8 told_by_nothing,_after_glued=9
told_by_nothing,_after_slash=14 told_by_nothing,_after_start=-4 told_by_other,_after_hash=-16
told_by_other,_after_start=-9 told_by_password,_after_colon=11 told_by_password,_after_comma=-6
told_by_password,_after_glued=-5 told_by_password,_after_is=27 told_by_pin,_after_is=-7
told_by_private=4 told_by_recovery=5 told_by_recovery,_after_colon=18
told_by_service,_after_comma=-7 told_by_service,_after_dash=9 told_by_service,_after_word=8
told_by_topic,_after_colon=-8 told_by_wifi,_after_word=13 topic_after,_sentence=-11
topic_before,_sentence=-2 unit_before,_far=-2 unit_first_before=-9 value_after,_close=-9
value_after,_far=-3 value_after,_sentence=-7 value_before,_close=-7 value_before,_far=-3
value_first_before=-2 wifi_before,_sentence=13 words=-4 words:_2_cues=12 words:_after_word=-10
words:_before_stop=-2 words:_name_first_before=-6 words:_told_by_nothing=-8
words:_told_by_nothing,_after_word=-3
"""
