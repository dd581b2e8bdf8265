//! The usual ways to head the columns of a list of students.

use super::reader::Headers;

pub const ID: Headers = &[
    "studentid",
    "studentnumber",
    "studentno",
    "idnumber",
    "sisuserid",
    "orgdefinedid",
    "rosteridentifier",
    "學號",
    "学号",
    "學生證號",
    "id",
    "sid",
    "userid",
    "username",
    "login",
    "netid",
    "帳號",
];
pub const NAME: Headers = &["name", "fullname", "studentname", "姓名", "完整名稱", "全名", "student"];
pub const SUBMITTED: Headers = &[
    "submitted",
    "lastmodifiedsubmission",
    "最後修改的作業",
    "最後修改作業",
    "submittedat",
    "submittedon",
    "submissiontime",
    "timesubmitted",
    "datesubmitted",
    "submissiondate",
    "繳交時間",
    "提交时间",
    "timestamp",
    "time",
    "date",
];
pub const FIRST_NAME: Headers = &["firstname", "givenname", "名字"];
pub const LAST_NAME: Headers = &["lastname", "surname", "familyname", "姓氏"];
pub const EMAIL: Headers = &["emailaddress", "email", "電子郵件信箱"];
/// The name of a student's folder in the download, or the address of their repository.
pub const FOLDER: Headers = &["folder", "directory", "repository", "repo", "studentrepositoryname", "資料夾"];
