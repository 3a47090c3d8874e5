"""Model-labelled ways of writing a secret, which the rules were tuned on. See redaction_cases."""

PROSE = r"""
password: ‹V›
wifi password: ‹W›
Password: ‹Sunflower›
wifi pw - ‹V›
wifi pw ‹W›
pwd: ‹V›
pass: ‹V›
user: anna⏎pass: ‹W›
user: anna pass: ‹V›
Username: anna, Password: ‹V›, Server: mail
Password for Netflix: ‹V›
Password for Netflix: ‹W›
Password (wifi): ‹V›
Password - Netflix: ‹V›
Netflix password — ‹V›
Router password -> ‹V›
The password for the guest wifi is ‹V›
The password for the guest wifi is ‹W›.
The wifi password is ‹W› if you need it.
My password is ‹V›, don't share it.
my password is "‹W›"
I changed the password to ‹V› yesterday.
I changed the wifi password to ‹W›.
Your password has been reset to ‹V›.
Your temporary password is: ‹V›
The new password is now ‹V›
The password's ‹V›
The password that Anna gave me last week is ‹V›.
Log in with the password ‹V› and then change it.
Use ‹V› as the password.
‹V› is the wifi password
password = ‹V›
PASSWORD: ‹V›
Password : ‹V›
password：‹V›
Password........ ‹V›
Password⇥‹V›
password: ‹V› (changed in May)
password: ‹W› (all lower case)
password: ‹V› for the router
(password: ‹V›)
password: ‹$«V»›
password: ‹*«V»›
password: ‹Nadia«V»›
password: ‹SecretKettle42›
password: ‹Local«V»›
password: ‹Ket[tle]42›
password: ‹Tulip(77)›
password: ‹(Tulip)77›
password: ‹my.dog.«V»›
password: ‹ab,«V»›
password: ‹abcd;«V»›
password: ‹Blue «V» Horse›
password: ‹password123›
password: ‹P@ssw0rd!›
password: ‹p@$$word›
password: ‹Käsebrot9›
password: ‹«d8»›
password: ‹correct-horse-battery-staple›
password: ‹my_dog_rex›
password: ‹letmein›
password: ‹admin›
password: "‹«W» «W»›"
password: `‹V›`
password: “‹V›”
password: ‹«a300»›
passphrase: ‹correct horse battery staple›
My passphrase is ‹velvet otter lantern saffron›.
passphrase: ‹the otter ate my lantern›
App password: ‹qwer tyui opas dfgh›
passcode: ‹«d6»›
wifi key: ‹W›
WPA2 key: ‹V›
Network security key: ‹V›
The key for the wifi is ‹V›
SSID: Home⏎PSK: ‹W›
Security answer: ‹W›
login: anna / ‹V›
login: anna/‹V›
login: anna / ‹W›
Login: anna@example.com / ‹V›
Netflix login - anna@example.com / ‹V›
credentials: admin:‹V›
creds are admin / ‹V›
user/pass: anna/‹V›
Username/password: anna / ‹V›
Wi-Fi: HomeNet / ‹V›
PIN: ‹N›
My PIN is ‹N›.
pin ‹N›
PIN code: ‹«d6»›
My PIN number is ‹N›
The PIN for the debit card is ‹N›
SIM PIN ‹N›, PUK ‹«d8»›
CVV: ‹«d3»›
security code ‹«d3»›
Door code: ‹«N»#›
The gate code is ‹N›.
The code for the garage is ‹N›
alarm code ‹N›
Safe combination: ‹12-34-56›
Your verification code is ‹«d6»›.
Your code is ‹«d3» «d3»›
‹«d6»› is your verification code
Access code: ‹AB«d4»C›
OTP: ‹«d6»›
my api key is ‹K›
API key: ‹«h32»›
API key for the weather service: ‹K›
Here is the token: ‹K›
Access token ‹K›
Client secret: ‹«w40»›
Licence key: ‹«u5»-«u5»-«u5»-«u5»-«u5»›
Recovery key: ‹«d6»-«d6»-«d6»-«d6»›
2FA secret: ‹JB«u2» Y3«u2» EH«u2» 3P«u2»›
private key: ‹0x«h64»›
Secret access key: ‹«b40»›
key: ‹«a32»›
"""

LAYOUT = r"""
**Password:** ‹V›
**Password**: ‹W›
Password: **‹V›**
_Password_: ‹V›
- **Wifi password**: `‹V›`
Password⏎‹V›
Password:⏎‹W›
Wifi password⏎‹Tulip77garden›
Wifi password⏎‹W›
Netflix password⏎‹W›
Wifi password⏎Password: ‹V›
## Wifi password⏎⏎‹V›
Password:⏎- ‹V›
Password⏎========⏎‹V›
Password:⏎```⏎‹V›⏎```
Password for the NAS⏎‹V›
The password is:⏎⏎‹V›
Username⏎anna⏎Password⏎‹V›⏎Website⏎example.com
Bank PIN⏎‹N›
API key⏎‹K›
Passphrase⏎‹velvet otter lantern saffron›
<b>Password:</b> ‹V›<br>
<p>Password: <code>‹V›</code></p>
<tr><td>Password</td><td>‹V›</td></tr>
| Password | ‹V› |
| User | anna |⏎| Password | ‹W› |⏎| Host | nas |
| Site | User | Password |⏎|---|---|---|⏎| Bank | anna | ‹V› |⏎| Mail | bob | ‹W› |
| Service | **Password** | Notes |⏎|:--|:--|:--|⏎| NAS | `‹V›` | upstairs |
Site | Password⏎--- | ---⏎Bank | ‹V›
| Card | PIN |⏎|---|---|⏎| Visa | ‹N› |
| Service | API key |⏎|---|---|⏎| Maps | ‹K› |
name,url,username,password⏎Bank,https://bank.example,anna,‹V›⏎Mail,,bob,‹W›
"user","password","note"⏎"anna","‹a,b«V»›","x"
Benutzer;Passwort⏎anna;‹V›
site⇥user⇥password⏎bank⇥anna⇥‹V›
folder,login_username,login_password⏎home,anna,‹V›
Site      User    Password⏎Bank      anna    ‹V›⏎Mail      bob     ‹V›
<tr><th>User</th><th>Password</th></tr><tr><td>anna</td><td>‹V›</td></tr>
INSERT INTO users (name, password) VALUES ('anna', '‹V›'), ('bob', '‹W›');
Passwords⏎Netflix: ‹V›⏎Bank - ‹V›⏎Mail: anna / ‹V›
Seed phrase: ‹S›
My recovery phrase is ‹S›.
Wallet seed⏎‹S›⏎Keep it safe
mnemonic = "‹S›"
Recovery phrase:⏎‹«W» «W» «W» «W» «W» «W»⏎«W» «W» «W» «W» «W» «W»›
Seed words: 1. ‹«W» 2. «W» 3. «W» 4. «W» 5. «W» 6. «W» 7. «W» 8. «W» 9. «W» 10. «W» 11. «W» 12. «W»›
Backup codes: ‹«d8»›, ‹«d8»›, ‹«d8»›
Backup codes⏎1. ‹«d4» «d4»›⏎2. ‹«d4» «d4»›⏎3. ‹«d4» «d4»›
GitHub recovery codes:⏎⏎‹«h4»1-«h5»›⏎‹«h5»-«h5»›⏎‹«h5»-«h5»›
Recovery codes⏎Keep these somewhere safe.⏎- ‹«l9»4›⏎- ‹«l10»›⏎- ‹«l10»›
backup code: ‹«d4»-«d4»›
My card is ‹4111 1111 1111 1111›.
card:‹«C4:16»›
‹4111 1111 1111 1111› 123
‹5555-5555-5555-4444› exp 12/29
Amex ‹3782 822463 10005›
Paid with ‹«C2221:16»›, thanks
anna,‹«C6011:16»›,12/29
卡号‹«C62:19»›
SSN: ‹219-09-«d4»›
My social security number is ‹219 09 «d4»›.
ssn=‹21909«d4»›
Anna Berg, born 1980, ‹219-09-«d4»›
name,ssn⏎Anna,‹219-09-«d4»›
"""

PROGRAMS = r"""
DB_PASSWORD=‹V›
DB_PASSWORD=‹W›
PGPASSWORD=‹V› psql -h db
export MYSQL_PWD='‹V›'
MYSQL_ROOT_PASSWORD: ‹V›
      - POSTGRES_PASSWORD=‹W›
SMTP_PASS=‹V›
DB_PASSWORD_PROD=‹V›
SECRET_KEY=‹K›
SECRET_KEY = '‹django-insecure-«l20»#$(«l20»›'
STRIPE_API_KEY=‹K›
GITHUB_TOKEN=‹K›
JWT_SECRET=‹W›
MAPS_KEY=‹«h32»›
SECRET_KEY_BASE=‹«h64»›
aws_secret_access_key = ‹«b40»›
spring.datasource.password=‹V›
[client]⏎password = ‹W›
ENV DB_PASSWORD ‹V›
$env:DB_PASSWORD = "‹V›"
//registry.example.com/:_authToken=‹K›
"dbPassword": "‹V›"
{"user":"anna","password":"‹W›","port":22}
{\"password\": \"‹V›\"}
{'api_key': '‹K›'}
"api_key": "‹V›"
"client_secret": "‹K›",
{"pin": ‹N›}
{"auths": {"registry": {"auth": "‹«a30»==›"}}}
{"name": "DB_PASSWORD", "value": "‹V›"}
- name: DB_PASSWORD⏎  value: ‹V›
password: |⏎  ‹V›
  password: ‹V›  # rotate monthly
<password>‹V›</password>
<db:Password type="text">‹W›</db:Password>
<add key="SmtpPassword" value="‹V›" />
<property name="password">‹V›</property>
<key>Password</key>⏎<string>‹V›</string>
<user name="anna" password="‹V›"/>
<input type="password" name="pw" value="‹V›">
psk="‹V›"
wpa_passphrase=‹W›
PrivateKey = ‹«b43»=›
requirepass ‹W›
machine example.com login anna password ‹W›
enable secret ‹«V»«a12»›
password = "‹W›"
password: str = "‹V›"
const apiKey = '‹K›';
password := "‹V›"
'password' => '‹V›',
define('DB_PASSWORD', '‹W›');
#define WIFI_PASSWORD "‹V›"
const char* password = "‹V›";
ds.setPassword("‹V›");
os.environ["API_TOKEN"] = "‹K›"
os.getenv("DB_PASSWORD", "‹V›")
connect(host="db", password="‹V›")
smtp.login("anna", "‹V›")
requests.get(url, auth=("anna", "‹V›"))
if password == "‹V›":
CREATE USER anna WITH PASSWORD '‹W›';
ALTER USER 'anna'@'%' IDENTIFIED BY '‹V›';
UPDATE users SET password = '‹V›' WHERE id = 1;
Server=db;User Id=sa;Password=‹V›;Encrypt=true
Driver={x};Uid=sa;Pwd=‹W›;
AccountName=a;AccountKey=‹«b86»==›;EndpointSuffix=core
host=db user=anna password=‹V› sslmode=require
postgres://app:‹V›@db.example.com:5432/app
https://anna:‹V›@example.com/
redis://:‹W›@cache:6379
mongodb+srv://anna:‹p@ss«V»›@cluster.example.net/db
https://‹«h40»›@example.com/repo.git
anna:‹V›@tcp(db:3306)/app
jdbc:oracle:thin:scott/‹V›@db:1521:x
jdbc:mysql://db/app?user=a&password=‹V›&ssl=1
https://example.com/a?token=‹K›
https://example.com/a?access_token=‹K›&a=1
https://example.com/cb#id_token=‹K›&state=1
https://example.com/maps?q=x&key=‹K›
https://a.example.net/c?sv=2024&sig=‹«a40»%3D›
https://example.com/j/123?pwd=‹K›
otpauth://totp/Bank:anna?secret=‹JB2«u13»›&issuer=Bank
WIFI:T:WPA;S:Home;P:‹W›;;
Authorization: Bearer ‹K›
Authorization: Basic ‹«a22»==›
-H "Authorization: token ‹«h40»›"
{"Authorization": "Bearer ‹K›"}
X-Api-Key: ‹K›
PRIVATE-TOKEN: ‹K›
Cookie: theme=dark; sessionid=‹«l32»›; lang=en
curl -u anna:‹V› https://example.com
curl -X POST \⏎  --user 'anna:‹V›' https://example.com
mysql -u root -p‹V› app
mysqldump -p'‹V›' app
sshpass -p ‹W› ssh nas
docker login -u anna -p ‹V›
redis-cli -a ‹V› ping
tool --password ‹V› --verbose
tool --password=‹W›
tool --token ‹K›
tool --api-key "‹K›"
nmcli dev wifi connect Home password ‹V›
unzip -P ‹V› a.zip
openssl rsa -passin pass:‹V›
htpasswd -bc users anna ‹V›
net user anna ‹V› /add
echo 'anna:‹V›' | chpasswd
echo ‹V› | sudo -S reboot
ConvertTo-SecureString "‹V›" -AsPlainText
keytool -list -storepass ‹V›
"""

LANGUAGES = r"""
Passwort: ‹V›
Das Passwort ist ‹V›.
Das WLAN-Passwort lautet ‹Sonnenblume›.
Routerkennwort: ‹W›
Das Passwort für den Router ist ‹V›
Mot de passe : ‹V›
Le mot de passe du wifi est ‹V›.
mdp: ‹W›
Code secret : ‹N›
contraseña: ‹V›
La contraseña del wifi es ‹W›
Clave: ‹V›
Senha: ‹V›
A senha é ‹V›
La password è ‹V›
Wachtwoord: ‹V›
Het wachtwoord is ‹V›
Lösenordet är ‹V›
Passord: ‹V›
Adgangskode: ‹V›
Salasana on ‹V›
Hasło: ‹V›
Hasło do wifi to ‹V›
Heslo je ‹V›
Jelszó: ‹V›
Parola: ‹V›
Şifre: ‹V›
ŞİFRE: ‹V›
Kata sandi: ‹V›
Mật khẩu là ‹V›
пароль: ‹V›
Пароль: ‹мармелад›
Пароль от wifi — ‹V›
Мой пароль ‹V›
ПИН-код: ‹N›
Κωδικός πρόσβασης: ‹V›
密码：‹V›
我的密码是‹V›，不要告诉别人。
WiFi密码‹«d8»›
密碼：‹W›
验证码：‹«d6»›
パスワード: ‹V›
パスワードは‹V›です。
パスワードは「‹W›」です
暗証番号は‹N›です
비밀번호: ‹V›
비밀번호는 ‹V›입니다
पासवर्ड: ‹V›
मेरा पासवर्ड ‹V› है
รหัสผ่าน: ‹V›
كلمة المرور: ‹V›
סיסמה: ‹V›
"""

KEYS = r"""
‹sk-«a48»›
use ‹sk-proj-«w120»› for now
‹sk-ant-api03-«w93»AA›
‹sk-or-v1-«h64»›
‹sk_live_«a24»›
‹rk_test_«a99»›
‹whsec_«a32»›
‹ghp_«a36»›.
(‹gho_«a36»›)
‹github_pat_«a22»_«a59»›
‹glpat-«w20»›
‹hf_«a34»›
‹npm_«a36»›
‹pypi-AgEIcHlwaS5vcmc«w70»›
‹AKIA«u16»›
‹ASIA«u16»›,
‹AIza«w35»›
‹GOCSPX-«w28»›
‹ya29.«w100»›
‹xoxb-«d12»-«d13»-«a24»›
‹xapp-1-A«u10»-«d13»-«h64»›
‹SG.«w22».«w43»›
‹key-«h32»›
‹«h32»-us14›
‹SK«h32»›
‹re_«a8»_«a24»›
‹xkeysib-«h64»-«a16»›
‹«d10»:AA«w33»›
https://api.telegram.org/bot‹«d10»:AA«w33»›/getMe
‹MT«a22».«a6».«w38»›
‹gsk_«a52»›
‹xai-«a80»›
‹pplx-«a48»›
‹r8_«a37»›
‹dop_v1_«h64»›
‹dckr_pat_«w27»›
‹shpat_«h32»›
‹sq0atp-«w22»›
‹lin_api_«a40»›
‹ntn_«a46»›
‹hvs.«w90»›
‹dp.pt.«a43»›
‹dapi«h32»›
‹tskey-auth-«a12»-«a32»›
‹ATATT3«w180»=«u8»›
‹«a3»8Q~«a34»›
‹AGE-SECRET-KEY-1«u58»›
密钥是‹sk-«a48»›请保密
‹J›
session ‹J›.
‹-----BEGIN RSA PRIVATE«a0» KEY-----⏎«b64»⏎«b64»⏎«b10»==⏎-----END RSA PRIVATE KEY-----›⏎Next
‹-----BEGIN OPENSSH PRIVATE«a0» KEY-----⏎«b70»⏎«b70»›⏎⏎The rest was cut off.
"‹-----BEGIN PRIVATE«a0» KEY-----\n«b64»\n«b20»\n-----END PRIVATE KEY-----›\n"
‹-----BEGIN PGP PRIVATE«a0» KEY BLOCK-----⏎Hash: 2⏎⏎«b64»⏎=«a4»⏎-----END PGP PRIVATE KEY BLOCK-----›
1⇥‹-----BEGIN EC PRIVATE«a0» KEY-----⏎2⇥«b64»⏎3⇥-----END EC PRIVATE KEY-----›
Private-Lines: 2⏎‹«b64»⏎«b40»›⏎Private-MAC: 1
https://hooks.slack.com/services/‹T«u8»/B«u8»/«a24»›
https://discord.com/api/webhooks/‹«d18»/«w68»›
https://a.webhook.office.com/webhookb2/‹«h8»@«h8»/IncomingWebhook/«h32»›
https://hooks.zapier.com/hooks/catch/‹«d7»/«l7»›/
"""

SECRETS = PROSE + LAYOUT + PROGRAMS + LANGUAGES + KEYS
