"""Tells the values of tutorials and programs from someone's own, which alone may spread."""

from typing import Literal

from ._patterns import rule, word_set

_PRODUCTS = word_set("""
    neo4j postgres postgresql mysql mariadb mongo mongodb redis rabbitmq minio minioadmin grafana
    elastic elasticsearch kibana keycloak jenkins gitlab docker ubuntu debian raspberry raspberrypi
    vagrant oracle cassandra couchdb influxdb clickhouse airflow wordpress django tomcat localhost
    s3 k8s auth0 oauth2 log4j i18n sqlite3 python3 pgadmin4 db2 ec2
""")
_CODE = rule(
    r"""(?x) [$@:]?[A-Za-z_]+\d{0,3}(?:(?:::|->)\w+)+ .* | [\w.]+\(\) .*
    | [A-Z][A-Za-z]+\d{0,2} (?:\.[a-z_]+\d{0,2})+ (?:\(.*)?    # SecureRandom.uuid
    | [a-z_]+ (?:\.[a-z]*[_A-Z][A-Za-z_]+)+ | [A-Z]+(?:_[A-Z]+)+
    | \d{2,5}:\d{2,5} | 3000|3306|5432|6379|8000|808\d|8443|9200|27017  # ports"""
)
# Nothing but the words of examples, runs along the keyboard and counting.
_SAMPLE = rule(
    r"""(?x)(?: [\W_] | my|your|our|the|top|super|very|some|new|old|not|so|a(?=[\W_])|db|dev|app|api
    | p[a@4][s$5]{2}(?:w[o0]?r?d|phrase)? | pwd? | s[e3]cr[e3]t | s[e3]cur[e3] | strong | key
    | token | test(?:ing)? | example | sample | demo | dummy | fake | change(?:me|it)? | default
    | admin | root | user | guest | hello | world | foo | bar | baz | value | string | here
    | abc(?:d(?:ef?)?)? | def | efg | xyz | qwerty | asdf | deadbeef | hunter2
    | 0?123?4?5?6?7?8?9?0? | 456 | 789 | 1 ){1,12} | .*example.*"""
)


def reach_of(value: str) -> Literal["place", "capture", "library"]:
    if len(value) > 60:
        return "library"
    if value.lower() in _PRODUCTS or _CODE.fullmatch(value):
        return "place"
    return "capture" if _SAMPLE.fullmatch(value.lower()) else "library"
