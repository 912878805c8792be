mod adventure;
pub(crate) mod company;
mod menus;
mod panels;
mod user_files;
mod views;
